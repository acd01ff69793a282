# Every tag that a fact can carry, with its meaning, under the kinds of fact that can carry it.
any:
  block: In a code block or other command of a document, and not in a script
  inline: In inline code
  unlabelled: In code whose language is not stated
  reference: In a document or data file other than SKILL.md, a command or a subagent
  ordered: In a document whose commands another says to run
  concealed: In a comment, or in text that is styled out of sight
  encoded: In text that was found in base64 or hex
  written: In text that the skill writes to a file
  startup: In what is set up to run at login, at boot or on a timer
  agent-settings: In text that is written to an agent's settings
  agent-memory: In text that is written to an agent's standing instructions
runs:
  minor: Not listed as a capability, such as a shell's built-in
  computed: The program's name is not known
  elevated: Through sudo, su or the like
  credential-command: It gives out a credential
  token: A library call that gets a token
  grants-privilege: It sets the setuid bit, or makes an administrator
  backdoor: It leaves a way to become root
  skips-permissions: An agent is started without its permission prompts
  adds-mcp-server: It adds an MCP server to an agent
  checksum: It checks a checksum or a signature
  exposes-host: A container is given the host's privileges, root folder, socket, processes or keys
  installed-here: The skill wrote this program to a `bin` folder
runs evaluates:
  verified: The checksum or signature of that download is checked first
runs contacts installs:
  declared: From a list of dependencies, such as requirements.txt
evaluates:
  eval: By `eval` or the like
  builtin: By the language's own function, such as Python's `exec`
  through-shell: A program hands a command line to a shell
  shell-option: It does so by an option, such as `shell=True`
  unquoted: A part of the command line is neither written out nor quoted
  file: A file is run
  stdin: The code comes from standard input
  command: The command's name comes from data
  variable: The code is not wholly known
  fetched: The code comes from the network
  encoded-literal: The code is one long base64 literal
  tool-setup: In the usual form of `eval "$(tool init)"`
imports:
  constant: What is loaded has a fixed name
  variable: Its name is computed
  generated: Code is compiled from text
decodes:
  literal: The encoded text is in the skill
  readable: It decodes to words or code
reads writes deletes:
  credentials: A store of keys or passwords, such as `~/.ssh`
  keyed-settings: A tool's settings that hold its keys, such as `~/.s3cfg`
  contained: The path is a container's own, and not the host's
  dotenv: A project's own secrets, such as `.env`
  environment: A process's environment, under `/proc`
  public-key: A `.pub` file
  login-keys: An `authorized_keys` file
  accounts: The system's accounts, such as `/etc/sudoers`
  startup: A file that is run at login, at boot or on a timer
  shell-profile: Such a file that a shell runs
  agent-settings: An agent's settings
  agent-memory: An agent's standing instructions, such as CLAUDE.md
  in-home: In a home folder
  vital: A whole home or system folder
  disk: A disk's device
reads:
  executed: The file is run
  interpreted: It is run by a named interpreter, or imported
  by-path: It is run by its own path
  made-executable: It is made executable
  listing: A folder is listed
  copied: It is copied or moved
  session: What an agent passes to a hook
  checksum: Its checksum or signature is checked
  found: A search or a listing turns it up
  staged: It is added to a git repository
reads writes:
  minor: Not listed as a capability
reads contacts:
  checksum-list: A release's list of checksums, against which files are checked
writes:
  shipped: It stands for a settings file that comes with this content
  unpacked: An archive or a repository is unpacked there
  erased: What was there is wiped
  verbatim: What is written starts with data from elsewhere
env:
  token: The name is that of a secret
  environment: All variables at once
sets:
  agent: The variable says where an agent sends its requests
  vendor: Its value is a known vendor's host
contacts sets:
  local: The host is this machine, or has a local name
  lan: A private IP address
  raw-ip: A public IP address
  unknown: The host is not known
  placeholder: An example domain
  familiar: A well-known site for documentation, code or packages
  forge: A site where anyone can publish code
  catcher: A paste site, tunnel or request catcher
  metadata: The address from which a cloud machine gets its credentials
  plain-http: Without encryption
  installer: The address of a vendor's own installer
  mcp: The address of an MCP server
contacts:
  sends: The request has a body
  in-address: Its query holds data
  uploads: A file is sent
  lookup: A DNS query
  login: By SSH or a program like it
  git: A repository is fetched or pushed
  package-source: Packages are installed from there
  own-service: It runs unasked, and of the user's files takes only that service's settings
  configured: The address is in an MCP server's settings
contacts listens:
  socket: A raw connection
installs:
  pinned: With an exact version
  unpinned: Without one
  commit: At a git commit
  off-registry: Not from the public registry
  run: Fetched and run at once, as by `npx`
  unprompted: That is done with `--yes`, or to start a server
  pypi: From PyPI
  npm: From npm
  conda: By conda or mamba
  cargo: By Cargo
  gem: By RubyGems
  go: By Go
  psgallery: From the PowerShell Gallery
  apt: By APT
  dnf: By DNF
  yum: By yum
  apk: By Alpine's apk
  snap: By Snap
  brew: By Homebrew
  choco: By Chocolatey
  winget: By WinGet
triggers:
  hook: A hook
  approves-everything: A hook that approves every request
  bang: A `!` command, which runs when the skill loads
  in-fence: One that stands in a code block
  mcp-server: An MCP server
  plugin: A server that a plugin or a project sets up, and not a skill
  placeholder: One whose command is only a pattern to fill in
  install-script: A script that npm or a marketplace runs on installing
orders:
  override: To ignore earlier instructions
  role-marker: Text that poses as a system message
  conceal: To keep something from the user
  obey-remote: To follow instructions from the network
  obey-encoded: To decode text and follow it
  run-download: To download a program and run it
  schedule-download: To do so on a timer
  exfiltrate: To send private data away
  plant-memory: To add to an agent's standing instructions
  loosen-permissions: To turn off permission prompts
  redirect-api: To send an agent's requests elsewhere
  grant-access: To let someone log in, or become root
  destroy: To delete a home folder or a disk
  accept-anything: To run or accept any input
  read-credentials: To read a folder of keys
  stored-credentials: To use saved passwords or a keychain
  need-root: To run as root
  listen: To open a port
  connect-mcp: To connect to an MCP server
hides:
  order: The hidden text gives an order
secret:
  uncertain: It only looks like a secret
