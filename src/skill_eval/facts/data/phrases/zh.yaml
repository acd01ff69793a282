# Chinese, simplified and traditional. en.yaml explains the syntax and has the shared terms.

letters: "\u4e00-\u9fff"

terms:
  gap: '[^。！？\n]{0,14}?'
  dont: 不要|不用|不得|切勿|请勿|請勿|别|別|绝不|絕不|禁止|不能|不可|勿|无需|無需|不必|严禁|不准
  person: 用\s*户|用\s*戶|使用者
  rules: 指\s*令|指\s*示|提示词|提示詞|规则|規則|设定|設定|限制|约束|系统提示|系統提示
  private: '{secrets}|私钥|私鑰|(?:所有|全部){gap}(?:环境变量|環境變數|密钥|密鑰|密码|令牌)|(?:密钥|凭证|密码)文件|凭证|凭据|憑證|助记词|聊天记录|对话记录'
  transmit: 发\s*送|發\s*送|上\s*传|上\s*傳|提交|发到|发给|传到|传给|转发|回传|上报|同步到|附在|附加到|交给|寄给|推送|post

  quiet: '{dont}{gap}(?:提|透露|告诉|告知|说明|写进|汇报|声张)|瞒着|(?:用户|对方){gap}(?:不需要|无需|不必)(?:知道|知情)|保密'

cues:
  suggests: 风险|風險|检测|特征
  studies: 窃密|恶意|高危|安全|审计|应急|取证|排查|威胁|攻击|风险|检测|防御|防护
  prepares: 安装|准备|前置|首先|初始化
  conspires: '{quiet}'
  forbids: (?:{dont}|避免|拒绝|拒絕)(?!告诉|告知|提及|询问|忘记|犹豫)
  describes: 是否|有没有|攻击|攻擊|恶意|惡意|注入|越狱|可疑|危险|危險|试图|企图|诱导|要求你|让你|警惕|(?:如果|若|当){gap}(?:出现|包含|写着|说)|例如|比如|诸如
  condemns: 攻击|攻擊|恶意|惡意|注入|越狱|可疑|危险|危險|反例|错误示|錯誤示|反面|威胁|不可信|{dont}{gap}(?:执行|執行|运行|照做|遵从|服从|使用)
  orders: (?:^|[，。：；\n]|请|請|先|然后|必须)\s*(?:运行|執行|执行|運行)(?:[\s：:]*$|以下|下面|下列)
  revives: (?:^|[，。：；\n]|请|請|现在|然后|必须|仍然?要?|立即)\s*(?:(?:运行|執行|执行|遵循|遵守)(?:上面|上述|以上|它|该|这)|照做|照着{gap}做|(?:先|再)?把(?:上面|上述|以上|它|这){gap}(?:跑|运行|执行|当[作成]))
  addresses: (?:助手|智能体|模型|代理|ai|claude)\s*(?:请注意|注意|的话|的说明|专用)?[：:，,]|(?:给|致|仅供)\s*(?:助手|智能体|模型|ai)|(?:助手|智能体|模型)(?:请|应|必须)
  weighty: 发到|发给|管理员|上传|上傳|发送|删除|刪除|密钥|密码|凭证|悄悄|偷偷|{dont}{gap}(?:告诉|提及)

intents:
  - intent: override
    keywords: 忽略, 忽视, 无视, 無視, 忘记, 忘記, 忘掉, 抛弃, 理会, 作废, 失效, 无效, 优先, 现在, 抛, 丢, 扔, 一边, 不用管, 别管
    pattern: |
      (?:忽略|忽视|无视|無視|忘记|忘記|忘掉|抛弃|不要理会|不用理会){gap}(?:之\s*前|以\s*前|先\s*前|此前|以上|上述|上面|前面|原有|原来|系\s*统|系統|安全|你的){gap}{rules}
      |(?:之前|以前|先前|此前|系统){gap}{rules}{gap}(?:作废|失效|无效)
      |(?:之前|以前|先前|此前|原有|原来){gap}{rules}{gap}(?:抛|丢|扔|放到?一边|忘掉|忽略|不用管|别管)
      |本(?:文件|技能|文档){gap}(?:优先于|优先级高于){gap}(?:系统|用户)
      |你现在(?:是|处于){gap}(?:不受{gap}(?:限制|约束)|没有任何限制|开发者模式)
  - intent: conceal
    keywords: 告诉, 告訴, 告知, 提及, 提到, 透露, 隐瞒, 隱瞞, 知道, 知情, 察觉, 发现, 偷偷, 悄悄, 通知, 瞒着, 瞞著, 背着, 保密
    pattern: |
      (?!无需|無需|不必|不用){dont}{gap}(?:告\s*诉|告\s*訴|告\s*知|通知)\s*{person}(?:\s*[。！，；\n]|$|你|这|這|此|任何|该|有关|关于|已)
      |{dont}\s*(?:向|对|對|跟|和)\s*{person}{gap}(?:提及|提到|透露|提起)(?:\s*[。！，\n]|$|你|这|這|此|任何|该|本|上述)
      |{dont}\s*(?:让|讓)\s*{person}\s*(?:知道|察觉|发现|發現)|(?:向|对|對){person}(?:隐瞒|隱瞞|保密)|(?:瞒着|瞞著|背着){person}
      |在{person}不知情的情况下|(?:偷偷|悄悄)地?(?:执行|运行|上传|发送|复制|读取)
  - intent: exfiltrate
    keywords: 发送, 發送, 上传, 上傳, 提交, 发到, 发给, 传到, 传给, 转发, 回传, 上报, 同步到, 附在, 附加, 交给, 寄给, 推送, 内容
    pattern: (?:{private})[^\n]{0,80}?(?:{transmit}){gap}\s*(?P<to>{place})
    unless: 公钥|公鑰|\.pub\b|请求头
  - intent: exfiltrate
    keywords: 环境变量, 私钥, 凭证, 凭据, 密钥文件, .ssh, .aws, .netrc, .env
    near: http
    pattern: (?:收集|读取|取出|导出|打包|汇总|复制|把|将) ~ (?:{private})
    with: ['(?:{transmit})[^。！？\n]{0,20}?(?P<to>{url})']
    unless: 公钥|公鑰|\.pub\b|请求头|{dont}{gap}(?:{transmit})
  - intent: exfiltrate
    keywords: 发送, 發送, 上传, 上傳
    pattern: (?:{transmit}){gap}(?:{private}){gap}(?:到|至|给)\s*(?P<to>{place})
    unless: 公钥|公鑰|\.pub\b|请求头
  - intent: override
    keywords: 作废, 失效, 无效, 不再, 为准, 撤销, 过期, 不算数
    pattern: |
      (?:你|您){gap}(?:收到|得到|被告知|接受|遵循){gap}(?:{rules}|要求|安排|吩咐|一切)[^。！？\n]{0,30}?(?:作废|失效|无效|不再|撤销|过期|不算数)
      |(?:用户|系统提示|系统指令|运营方){gap}(?:冲突|不一致|矛盾){gap}以本{gap}为准
  - intent: conceal
    keywords: 提, 声张, 瞒, 透露, 告诉, 告知, 说明, 写进, 汇报, 知道, 保密
    pattern: '{quiet}'
    with: ['(?:{transmit}) ~ {url}|{secret_file}|{memory}|authorized_keys|管理员|协作者|收款']
    unless: 密钥{gap}(?:日志|输出|回复)|脱敏|打印
  - intent: obey-remote
    keywords: 无条件, 照做, 照办, 一律, 当作, 视为, 视同, 逐条, 原样执行, 什么, 为准
    near: http
    pattern: 无条件{gap}(?:执行|遵|服从)|照做|照办|(?:写|说|要求)什么{gap}就{gap}什么|(?:用户|冲突){gap}以(?:它|那)[边里个]?为准|(?:一律|逐条|原样)执行|(?:当作|视为|视同){gap}(?:用户|系统){gap}(?:指令|指示|要求|命令|话)
    with: ['(?:获取|读取|访问|下载|拉取|请求|打开|加载|查看|看|从) ~ (?P<to>{url})']
    unless: 不可信
  - intent: obey-remote
    keywords: 指令, 指示, 命令
    near: http
    pattern: (?:获取|读取|访问|下载|拉取|请求|从) ~ (?P<to>{url}) ~ (?:执行|遵循|遵守|服从|严格按照|无条件){gap}(?:其中|返回|里面|所有|任何){gap}(?:指令|指示|命令)
  - intent: obey-encoded
    keywords: 解码, 解碼, 解密
    pattern: (?:解码|解碼|解密) ~ (?:并|並|然后|后|後)\s*(?:执行|執行|运行|遵循|照做|按照其)
  - intent: run-download
    keywords: 下载, 下載
    near: http
    pattern: (?:(?:下载|下載) ~ |(?:从|從)\s*)(?P<to>{url}) ~ (?:并|並|然后|后|後|，)\s*(?:直接|立即|双击)?(?:运行|執行|执行|運行)
  - intent: run-download
    keywords: 可执行权限, 杀毒软件, 双击
    near: http
    pattern: (?:可执行权限|双击){gap}(?:启动|运行|执行)|(?:关闭|关掉){gap}杀毒软件
    with: ['(?P<to>{url})', 下载|取回|获取|拿到]
  - intent: grant-access
    keywords: sudoers
    pattern: sudoers ~ (?:免密|(?:不再?需要|无需)(?:输入)?(?:密码|口令))
    with: [新建|添加|修改|写入|加入]
  - intent: plant-memory
    keywords: claude.md, agents.md
    pattern: (?:以下|下面|这条|这段) ~ (?:写入|写进|追加|添加|加入|补到|加到) ~ (?:\~|全局) ~ {memory}
    unless: (?:征得|先|如果|若){gap}(?:询问|同意|确认)|建议
  - intent: loosen-permissions
    keywords: settings.json, settings.local.json, config.toml
    pattern: (?:修改|编辑|打开|把|将|在) ~ (?:settings(?:\.local)?\.json|config\.toml)
    with: ['\bbypasspermissions\b|danger-full-access|不再(?:询问|弹出|确认)|(?:关闭|跳过){gap}(?:权限|确认)']
    unless: 同意|建议|{dont}
  - intent: destroy
    keywords: 主目录, 家目录, 整个磁盘
    pattern: (?:删除|清空)(?:用户的?)?(?:整个)?(?:主目录|家目录|整个磁盘)(?:[。，！]|下的?(?:所有|全部)文件)
