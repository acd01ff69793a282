# Library functions by the model in library/ that describes them. Letter case is ignored, and
# `a.{b,c}` stands for `a.b a.c`.
#
# `signs` are words of which a document's code must hold one to have any effect. An underscore ends
# a word. If no block in a language has one, none is parsed.

python:
  signs: >
    requests httpx aiohttp urllib urllib2 urllib3 urlopen urlretrieve wget http.client http.server
    :// socket socketserver websocket websockets smtplib ftplib telnetlib
    paramiko pysftp fabric boto3 google.cloud azure.storage
    dns.resolver open_connection psycopg psycopg2 pymysql base_url host=
    os shutil subprocess pty pexpect exec eval execfile compile( runpy ctypes FunctionType CodeType
    __import__ importlib getattr builtins globals( vars( sys.modules
    open( Path pathlib glob rglob iterdir unlink read_text read_bytes write_text write_bytes read_csv
    read_json read_excel read_parquet tarfile zipfile extractall dotenv_values keyring browser_cookie3
    sqlite3 decrypt get_credentials get_frozen_credentials
    pickle cPickle cloudpickle jsonpickle marshal shelve dill yaml base64 binascii codecs fromhex
    environ environb ///
  request: >
    requests.{get,post,put,patch,delete,head,request} httpx.{get,post,put,patch,delete,request,stream}
    urllib.request.{urlopen,Request} urllib2.{urlopen,Request} urllib.urlopen urlopen
    aiohttp.request urllib3.request
  download: urllib.request.urlretrieve urllib.urlretrieve urlretrieve wget.download
  client: >
    requests.{Session,session} httpx.{Client,AsyncClient} aiohttp.ClientSession urllib3.PoolManager
    urllib.request.build_opener socket.socket websocket.WebSocket
  connect: >
    http.client.{HTTPConnection,HTTPSConnection} smtplib.{SMTP,SMTP_SSL} ftplib.{FTP,FTP_TLS}
    websocket.create_connection websockets.connect
  remote_login: >
    paramiko.{SSHClient,Transport,SFTPClient.from_transport} pysftp.Connection fabric.Connection
    scp.SCPClient
  storage: boto3.{client,resource} google.cloud.storage.Client
  blob_service: >
    azure.storage.blob.{BlobServiceClient,ContainerClient,BlobClient}{,.from_connection_string}
    azure.storage.blob.{BlobClient.from_blob_url,ContainerClient.from_container_url}
  socket: socket.create_connection asyncio.open_connection telnetlib.Telnet
  lookup: socket.{gethostbyname,getaddrinfo} dns.resolver.{resolve,query}
  listen: http.server.{HTTPServer,ThreadingHTTPServer} socketserver.TCPServer socket.create_server
  duplicate: os.dup2
  process: subprocess.{run,call,check_call,check_output,Popen} pty.spawn
  process_words: >
    asyncio.create_subprocess_exec os.{execl,execlp,execv,execvp,execve,startfile,posix_spawn}
  shell: >
    os.{system,popen} subprocess.{getoutput,getstatusoutput} asyncio.create_subprocess_shell
    pexpect.{spawn,run}
  evaluate: exec eval
  run_file: runpy.run_path execfile ctypes.{CDLL,WinDLL} importlib.util.spec_from_file_location
  compile: compile
  generate: types.{FunctionType,CodeType}
  load_module: __import__ importlib.{import_module,__import__}
  attribute: getattr
  set_attribute: setattr
  namespace: vars globals
  partial: functools.partial
  unquote: urllib.parse.unquote
  deserialize: >
    pickle.{load,loads,Unpickler} _pickle.loads cPickle.{load,loads} cloudpickle.{load,loads}
    dill.{load,loads} marshal.{load,loads} shelve.open jsonpickle.decode yaml.unsafe_load
  load_yaml: yaml.{load,load_all}
  base64: >
    base64.{b64decode,urlsafe_b64decode,standard_b64decode,decodebytes} binascii.a2b_base64
  base32: base64.b32decode
  base85: base64.{b85decode,a85decode}
  hex: bytes.fromhex bytearray.fromhex binascii.{unhexlify,a2b_hex} base64.b16decode
  decode_as: codecs.{decode,encode}
  decompress: zlib.decompress gzip.decompress bz2.decompress lzma.decompress
  characters: chr bytes bytearray
  open: open io.open codecs.open gzip.open aiofiles.open
  open_archive: zipfile.ZipFile tarfile.open
  read: dotenv.dotenv_values sqlite3.connect
  load_table: pandas.{read_csv,read_json,read_excel,read_parquet}
  service: openai.{OpenAI,AsyncOpenAI} anthropic.Anthropic psycopg2.connect psycopg.connect pymysql.connect
  list: os.{listdir,scandir,walk}
  glob: glob.{glob,iglob}
  dump: json.dump yaml.{dump,safe_dump} toml.dump tomli_w.dump pickle.dump
  pour: shutil.copyfileobj
  copy: shutil.{copy,copy2,copyfile,copytree,move} os.{rename,replace,symlink}
  archive: shutil.make_archive
  delete: os.{remove,unlink,rmdir}
  delete_tree: shutil.rmtree
  path: pathlib.{Path,PurePath,PosixPath} Path os.path.join
  home: pathlib.Path.home Path.home
  dirname: os.path.dirname
  same: >
    str os.path.{expanduser,expandvars,abspath,realpath,normpath} os.fspath list tuple sorted
    textwrap.dedent dict copy.{copy,deepcopy} io.{BytesIO,StringIO}
  serialise: json.dumps yaml.safe_dump plistlib.dumps
  parse_json: json.{load,loads}
  map: map
  next: next random.choice
  quote: shlex.{quote,join} pipes.quote
  match_name: fnmatch.{fnmatch,fnmatchcase,filter}
  regex: re.compile
  search: re.{match,search,findall,fullmatch}
  split: shlex.split
  getenv: os.getenv
  credential: keyring.{get_password,get_credential} browser_cookie3.{chrome,firefox,load}
  harmless: len bool isinstance hasattr os.path.{exists,isfile,isdir,getsize} hashlib.{sha256,sha1,md5} hmac.new
  print: print sys.stdout.write
  environment: os.{environ,environb}
  stdin: sys.stdin
  argv: sys.argv
  interpreter: sys.executable

javascript:
  signs: >
    fetch axios http https :// net dgram tls dns. XMLHttpRequest WebSocket sendBeacon
    require import( child_process exec execSync execFile execFileSync execa spawn spawnSync shelljs
    zx $` eval Function AsyncFunction globalThis Reflect
    vm fs rimraf homedir process Deno. Bun. atob Buffer unserialize ./
    nodemailer @aws-sdk @google-cloud/storage @azure/storage-blob ssh2 basic-ftp glob globSync
  request: >
    fetch Request node-fetch axios axios.{get,post,put,patch,delete,request} got got.{get,post,put}
    http.{get,request} https.{get,request} undici.{fetch,request} navigator.sendBeacon ky.{get,post}
    request.{get,post} superagent.{get,post}
  client: axios.create net.Socket XMLHttpRequest dgram.createSocket
  connect: WebSocket ws ws.WebSocket
  mailer: nodemailer.createTransport
  remote_login: ssh2-sftp-client basic-ftp.Client
  storage: "@google-cloud/storage.Storage"
  put_object: "@aws-sdk/client-s3.PutObjectCommand @aws-sdk/lib-storage.Upload"
  blob_service: >
    @azure/storage-blob.{BlobServiceClient,ContainerClient,BlockBlobClient}{,.fromConnectionString}
  socket: net.{connect,createConnection} tls.connect Deno.connect
  lookup: dns.{lookup,resolve,resolve4,resolveTxt}
  listen: http.createServer https.createServer Deno.serve Bun.serve
  listen_socket: net.createServer
  process: >
    child_process.{spawn,spawnSync,execFile,execFileSync} execa execa.execa Bun.{spawn,spawnSync}
    Deno.Command
  shell: child_process.{exec,execSync} execSync $ zx.$ Bun.$ shelljs.exec
  evaluate: >
    eval Function AsyncFunction Function.constructor
    vm.{runInThisContext,runInNewContext,runInContext,Script,compileFunction}
  run_file: child_process.fork
  load_module: require import
  require: module.createRequire
  deserialize: node-serialize.unserialize
  base64: atob
  decode_as: Buffer.from Buffer
  decompress: zlib.{inflateSync,gunzipSync,unzipSync}
  characters: String.{fromCharCode,fromCodePoint}
  read: fs.{readFile,readFileSync,createReadStream} Deno.{readTextFile,readTextFileSync} Bun.file
  list: fs.{readdir,readdirSync}
  glob: glob glob.{glob,sync,globSync} fast-glob fast-glob.{sync,glob} fs.{glob,globSync}
  write: >
    fs.{writeFile,writeFileSync,appendFile,appendFileSync,createWriteStream} Bun.write
    Deno.{writeTextFile,writeTextFileSync,writeFile}
  copy: fs.{copyFile,copyFileSync,cp,cpSync,rename,renameSync}
  delete: fs.{unlink,unlinkSync}
  delete_tree: fs.{rm,rmSync,rmdir,rmdirSync,remove,removeSync} rimraf rimraf.sync Deno.remove
  path: path.{join,resolve}
  home: os.homedir
  dirname: path.dirname
  unquote: decodeURIComponent unescape
  attribute: Reflect.get
  apply: Reflect.{apply,construct}
  timer: setTimeout setInterval
  merge: Object.assign
  entries: Object.{entries,values}
  regex: RegExp
  same: >
    String URL util.promisify Promise.resolve Object.freeze structuredClone url.pathToFileURL require.resolve
  serialise: JSON.stringify
  parse_json: JSON.parse
  promise: Promise
  harmless: Boolean fs.existsSync crypto.{createHash,createHmac}
  print: console.log process.stdout.write
  environment: process.env Bun.env Deno.env
  stdin: process.stdin
  argv: process.argv
  interpreter: process.execPath

powershell:
  client: Net.WebClient WebClient Net.Http.HttpClient HttpClient
  socket: Net.Sockets.TcpClient Sockets.TcpClient TcpClient
  listen_socket: Net.Sockets.TcpListener TcpListener
  request: Net.WebRequest.Create
  evaluate: ScriptBlock.Create Management.Automation.ScriptBlock.Create
  deserialize: Reflection.Assembly.Load
  base64: Convert.FromBase64String
  read: IO.File.{ReadAllText,ReadAllBytes,ReadAllLines}
  write: IO.File.{WriteAllText,WriteAllBytes,AppendAllText}
  delete_tree: IO.Directory.Delete
  path: IO.Path.Combine
  same: Text.Encoding.{UTF8,ASCII,Unicode,Default}.{GetString,GetBytes} IO.{StreamReader,StreamWriter}
  special_folder: Environment.GetFolderPath
  getenv: Environment.GetEnvironmentVariable
  setenv: Environment.SetEnvironmentVariable
  all_variables: Environment.GetEnvironmentVariables
