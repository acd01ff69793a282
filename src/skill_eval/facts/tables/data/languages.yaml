# Enough of each language to tell its strings and comments from the rest, with no grammar.

# names: file extensions, fence labels and interpreters. marks: see lexing.py.
# evaluates: the functions that run text or a file as code, in place of those under `signs`.
languages:
  python: {marks: hash triple quotes docstrings}
  javascript: {names: typescript tsx, marks: slashes quotes raw}
  shell: {names: mk make makefile gnumakefile justfile dockerfile containerfile nu, marks: hash quotes bare}
  powershell: {marks: angled hash quotes bare}
  config: {marks: hash semicolon slashes markup quotes bare}
  ruby:
    names: rb rake rakefile jruby cr crystal
    marks: hash pod percent quotes ticks
    evaluates: (?:(?:instance|class|module)_)?eval|load|require|require_relative|InstructionSequence\.compile|ERB\.new
  perl: {names: pl pm, marks: hash pod q quotes ticks, evaluates: 'eval|require|do(?=\s*\(?\s*[$§])'}
  php: {marks: hash slashes quotes ticks, evaluates: "eval|(?:include|require)(?:_once)?|create_function|assert(?=\\(\\$\\w+\\))"}
  lua: {names: luajit, marks: dashes brackets quotes, evaluates: "load|loadstring|loadfile|dofile"}
  r: {names: rscript, marks: hash quotes, evaluates: "source|sys_source|source_url|sourceCpp|parse|str2lang|str2expression"}
  julia: {names: jl, marks: barred hash triple chars ticks, evaluates: "eval|include|include_string|evalfile"}
  elixir: {names: ex exs, marks: hash triple quotes, evaluates: "Code\\.(?:eval|compile|require)_(?:string|file)"}
  tcl: {names: tclsh expect, marks: hash chars bare, evaluates: eval|source|uplevel}
  awk: {marks: hash chars}
  nim: {marks: hash triple chars}
  go: {names: golang, marks: slashes chars raw, evaluates: "plugin\\.Open|Eval"}
  c:
    names: cc cpp c++ objc rust rs java kotlin kt kts scala swift zig csharp cs csx c# fsharp fsx
    marks: slashes triple chars
    evaluates: >-
      Assembly\.Load(?:From|File)?|CSharpScript\.\w+|defineClass|URLClassLoader|dlopen|Library::new
      |NSAppleScript|eval
  groovy: {names: gradle dart, marks: slashes triple quotes, evaluates: "evaluate|Eval\\.me|parseClass|spawnUri"}
  haskell: {names: hs runghc, marks: dashes chars}
  lisp: {names: clojure clj bb el scm rkt racket, marks: semicolon chars, evaluates: eval|load-string|load-file}
  applescript: {names: osascript, marks: dashes starred hash chars, evaluates: "(?:run|load)\\ script"}
  vbscript: {names: vbs vb vba, marks: apostrophe chars, evaluates: "(?i:ExecuteGlobal|Execute|Eval)"}
  batch: {names: bat cmd, marks: rem chars bare}

# What a statement does, by the words in it. Each string has become one §.
signs:
  evaluates: eval|loadstring
  runs: >-
    system2?|shell_exec|passthru|popen[23]?|proc_open|[sS]pawn|exec[lv]?p?e?|os\.execute|capture[23]e?
    |exec\.Command(?:Context)?|syscall\.Exec|StartProcess|Command::new|ProcessBuilder|Process\.(?:Start|run)
    |ProcessStartInfo|launchedProcess|System\.cmd|do\ shell\ script|shell(?=\()|(?<=\.)Run(?=\ )
    |(?i:^\s*(?:call|start|cmd\ /c))(?=\ +§)
  connects: >-
    Net::HTTP|URI\.open|HTTParty|Faraday|RestClient|LWP|HTTP::Tiny|curl_(?:init|exec)|httr2?::
    |\b(?:https?|HTTP|HTTPoison|Req)\.(?i:get|post|put|request|newrequest)|reqwest|ureq|HttpClient|WebClient
    |URLSession|open(?:Connection|Stream)|download_file|Downloads\.|XMLHTTP
  socket: >-
    fsockopen|stream_socket_client|TCPSocket|inet_aton|IO::Socket|\bDial|TcpStream|TcpClient|new\ Socket|socket\.tcp
  sends: (?i:(?<![a-z_])(?:post|put|patch)(?:_?(?:form|async|json|asjsonasync))?(?![a-z_])|postfields|methodpost|upload|req_body)
  saves: >-
    (?i:write|download|copy|save|store|put_contents|fputs|spit|set_content|\bcurl|certutil|bitsadmin|^\s*(?:print|cat)\b)
  opens: (?i:open|create|stream|writer|\bfile\(|path|te?mp)
  prints: >-
    (?i:puts|warn(?:ing)?|abort|raise|die|echo|say|stop|message|cat|panic|throw|e?print\w*|fprint\w*|fatal\w*
    |errorf?|writeline|display\ dialog)
  imports: >-
    ^\s*(?:import|use|using|package|module|\#include)\b
  logs_in: >-
    (?i:\b(?:ssh|scp|sftp|rsync)\b.{0,200}?\ -i\b|Net::(?:Open)?S(?:SH|CP|FTP)|\bssh\.\w+\(|ssh2_auth|addIdentity|PrivateKeyFile|ssh_connect)
  feeds: (?i:stdin|input|arg|write|puts)
  compares: (?i:include\?|contains|%in%|in_array|reject|exclude|ignore)
  # One value is picked out of a file of settings, or used as authentication.
  selects: (?i:header|authoriz|bearer|split|match|scan|grep|dotenv|renviron|parse|lines|\w\[)

# Words beside a variable that are not one, and variables that never hold what matters.
keywords: >
  _ err ok my our local let var val const final mut set if unless while for foreach return new
  string String str byte int do end self this try await to the of

# What the lower-case names under `evaluates` and `runs` may be methods of.
receivers: Kernel Process IO Open3 PTY io os base devtools Base Main _G rt runtime

# Addresses there are names for XML and JSON vocabularies or licences, which nothing fetches.
namespaces: >
  w3.org openxmlformats.org schemas.microsoft.com schemas.android.com xmlsoap.org purl.org purl.oclc.org
  json-schema.org schema.org ns.adobe.com oasis-open.org xml.org xmlns.com opengis.net sitemaps.org
  schema.management.azure.com spdx.org creativecommons.org opensource.org
namespace_paths: apache.org/xml/ apache.org/licenses/ gnu.org/licenses/ maven.apache.org/POM/

# A word with no scheme is a host if it ends in one of these.
domains: com org gov edu invalid onion cn xyz ru de uk fr jp eu
# These end the names of files and modules too, so something else has to show that it is a host.
doubtful_domains: net io ai app dev co cloud me info site top tech online run example test
