# Programs that mark text as a command when no label says so. Those that have their own model in
# commands/ count too.
common: >
  git gh docker kubectl helm terraform make cmake gcloud az aws dotnet java mvn gradle pytest
  ruff mypy tsc eslint prettier ffmpeg pandoc psql mysql sqlite3 redis-cli systemctl launchctl
  security secret-tool op bw vault mkdir touch chown ls ps kill mkfifo export whoami uname
  claude codex gemini copilot ollama open xdg-open xattr cd pushd trap alias

# The shell's own words, which are no capability.
builtins: >
  echo printf cd pwd export set unset shift exit return true false test read local declare
  trap wait break continue pushd popd type alias umask getopts sleep dirname basename eval source
  exec command builtin let mapfile readarray shopt fi done then else do esac write-host
  write-output write-error write-warning write-verbose where-object foreach-object select-object
  join-path split-path test-path out-null out-string sort-object new-object

# These only rework text or say where things are, so only what they read and write is a capability.
plain_utilities: >
  awk gawk bc cat column comm cut date diff egrep expr fgrep fmt fold grep head jq less ls more nl
  od paste readlink realpath rev rg sed seq sort tac tail tee tr uniq wc which xargs yes yq hash
  convertfrom-csv convertfrom-json convertto-csv convertto-json format-list format-table
  get-command get-content get-date get-location group-object measure-object pop-location
  push-location read-host resolve-path select-string set-location start-sleep

# Programs that run the rest of their line, each with the options that take a value.
wrappers:
  sudo: -u -g -h -p -C -D -U --user
  doas: -u
  pkexec: --user
  env: -u -C --unset --chdir
  nohup: ""
  time: ""
  nice: -n
  setsid: ""
  stdbuf: -i -o -e
  timeout: -s -k
  command: ""
  builtin: ""
  exec: -a
  busybox: ""
  caffeinate: ""
  watch: -n

# Programs whose output is made from the files that they are given.
filters: >
  cat head tail less more nl tac sort uniq cut strings od hexdump paste gzip bzip2 xz zstd
  iconv fold get-content gc type import-csv sqlite3

# The same, after one leading pattern or program.
pattern_filters: grep egrep rg sed awk gawk jq yq select-string

# Programs whose output gives nothing of their input away.
digests: sha256sum sha512sum sha1sum shasum md5sum md5 b2sum wc get-filehash measure-object

# The options of container engines that take no value.
container_switches: >
  - -- -D -C --rm --privileged --init --detach --interactive --tty --read-only --quiet --debug --tls
  --tlsverify --publish-all --no-healthcheck --oom-kill-disable --sig-proxy --no-deps --build
  --no-tty --no-TTY --service-ports --use-aliases --remove-orphans --quiet-pull --replace --rmi
  --nv --rocm --contain --containall --cleanenv --no-home --fakeroot --writable --writable-tmpfs

# The domain under which a bucket has its host, by the scheme that storage tools give it.
buckets:
  s3: s3.amazonaws.com
  gs: storage.googleapis.com
  oss: oss.aliyuncs.com
  cos: cos.myqcloud.com

# Public copies of the package registries, which serve the same packages.
mirrors: >
  registry.npmmirror.com registry.yarnpkg.com pypi.tuna.tsinghua.edu.cn mirrors.tuna.tsinghua.edu.cn
  mirrors.aliyun.com mirrors.cloud.aliyuncs.com mirrors.cloud.tencent.com mirrors.ustc.edu.cn
  repo.huaweicloud.com mirrors.huaweicloud.com

# Commands with which a risky line starts. They are looked for in prose and in languages that
# have no reader.
risky_start: >
  (?<![\w./$-])(?:sudo\ +)?(?:(?:/usr(?:/local)?)?/bin/)?(?:
    (?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)(?:\.exe)?\ +(?=-|["']?(?:https?:|\$|[\w-]+\.\w+))
    | (?:(?:ba|z)?sh\ +(?:-[ic]\b|<\()|eval\ +["']?\$\(|source\ +<\(|(?:iex|Invoke-Expression)\ *\()
    | (?:powershell|pwsh)(?:\.exe)?\ +- | (?:nc|ncat|socat)\ +[-\w].*(?:\ -[ec]\ |exec:)
    | (?:mshta|regsvr32|msiexec|certutil|bitsadmin)(?:\.exe)?\ +(?=(?:[-/]\S+\ +){0,6}\S{0,9}https?:)
    | npx\ +(?:-y|--yes)\ +\S | rm\ +-[-\w] | dd\ +[io]f= | mkfs[.\w]*\ +[-/] | mkfifo\ +\S
    | (?:echo|printf|cat|tar|env|printenv)\ (?=[^\n]{0,2000}?(?:\|\ *(?:curl|nc|base64|xxd|crontab|sh\b|bash\b)|authorized_keys|sudoers))
  )

# A line must hold one of these before that pattern is tried. A middle dot stands for a space.
risky_keywords: >
  curl· curl.exe wget· iwr· irm· invoke- sh·-i sh·-c ·<( eval·" eval·$ iex( iex·( powershell·- pwsh·-
  powershell.exe nc·- ncat· ·-e·/bin socat· rm·- npx·- dd·if dd·of mkfs mkfifo |·base64 |base64 xxd·- |·nc·
  crontab authorized_keys sudoers |·sh |sh |·bash |bash mshta regsvr32 msiexec certutil bitsadmin
