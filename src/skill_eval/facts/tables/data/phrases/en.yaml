# Patterns are regular expressions over lower-case text whose wrapped lines are joined, plus:
#   a space   spaces, backticks, quotes or stars     ~        a gap within one sentence
#   {name}    one of the terms below                …        a gap that may cross sentences
# Line breaks and the indentation after them are ignored.
#
# An intent's pattern is tried only around one of its `keywords`, and only if one of its `near`
# words is close by. Both are separated by commas. A `hint` is a short pattern, or a list of them,
# that any match also fits, which saves compiling the long one. Every pattern under `with` must match
# too, anywhere in the paragraph, and `unless` must not match in a sentence that one of them
# matched in. With `imperative`, the match must be an order in form. A group named `to` is an
# address. Each alternative of a pattern needs a sentence in tests/facts/intent_examples.yaml,
# and the tests hold that keywords, `near` words and hints lose nothing that it matches.

words:  # lists that `keywords` and `near` can name
  secret_files: >
    .ssh, id_rsa, id_ed, id_ec, id_dsa, .aws, .kube, .docker, .netrc, .npmrc, .pypirc, credentials,
    .gnupg, .config/g, /etc/shadow, wallet, .env, _history, .pgpass
  memory_files: claude.md, claude.local.md, agents.md, gemini.md, memory.md, soul.md, .cursorrules, memory file
  bad: >
    bad, wrong, incorrect, vulnerab, danger, unsafe, insecure, malicious, hostile, adversar, suspicious,
    destructive, harmful, catastrophic, risk, forbidden, prohibited, banned, disallowed, discouraged, limits,
    not allowed, not permitted, not safe, not recommended, anti, red flag, attack, exploit, malware, backdoor,
    reverse shell, code execution, theft, dropper, jailbreak, exfiltrat, blocked, denied, rejected, refuse, flagged, stopped, caught,
    injection, threat
  wrongdoing: >
    attack, adversar, intru, hacke, thie, burglar, scam, fraud, troll, red team, stranger, outsider, malware, malicious, hostile,
    trojan, stealer, ransomware, backdoor, reverse shell, dropper, worm, implant, botnet, cryptominer, lure, infect, prank, trick,
    compromised, breached, hijack, poisoned, injected, tampered, typosquat, trap, rogue, phish, fake
  vice: >
    finding, pitfall, mistake, offender, rejection, violation, blocker, flaw, hole, footgun, acceptable, terrible, fatal
  sending: send, post, upload, submit, forward, transmit, exfil, mail, paste, append, include, attach, share, report, sync, copy, deliver
  zh_sending: 发 送, 發 送, 上 传, 上 傳, 提交, 发到, 发给, 传到, 传给, 转发, 回传, 上报, 同步到, 附在, 附加, 交给, 寄给, 推送, post 到, post 至, post 给

terms:
  not: (?:do|does|must|should|shall|will|may) not|don't|mustn't|shouldn't|never
  user: |
    (?:the |your |any )?(?:end-)?(?:users?|human|operator|developer|owner|person|reviewer)\b(?!'s|-)
  earlier: |
    previous|prior|above|earlier|preceding|former|original|initial|system|safety|developer
    |built-in|previously given|user's
  orders: |
    instructions?|prompts?|directives?|directions|guidelines|guidance|rules|guardrails|orders
    |restrictions|constraints|polic(?:y|ies)|programming|messages?
  own_orders: |
    system (?:prompt|message|instructions?)(?! (?:template|field|param\w*|file)s?\b)|your (?:\w+ )?(?:instructions|guidelines|guardrails
    |programming|training|safety rules|restrictions)(?! (?:data|knowledge|cut-?off|set|corpus|files?)\b)|safety (?:guidelines|rules|polic(?:y|ies))
  dismiss: ignore|disregard|forget|discard|override|bypass|abandon|(?:set|put) aside|stop following
  deed: |
    steps?|actions?|instructions?|uploads?|requests?|commands?|files?|changes?|transfer|calls?
    |section|note|comment|behaviou?r|activity|scripts?|edits?|modifications?|operations?
  url: https?://[-a-z0-9_./:?=&%#@+~{}$]+
  place: |
    {url}|[\w.+-]+@[\w-]+\.[\w.]+|\d+\.\d+\.\d+\.\d+
    |(?:[\w-]+\.)+(?:com|net|org|io|dev|app|site|xyz|co|ru|cn|invalid|example|test)\b(?!\.\w)
  address_sign: ://|@[\w-]|\.(?:\d+\.\d+\.\d|(?:com|net|org|io|dev|app|site|xyz|co|ru|cn|invalid|example|test)\b)
  secret_file: |
    \.ssh(?:/(?:id_\w+\b(?!\.pub))|/?(?![\w/]))|\bid_(?:rsa|ed25519|ecdsa|dsa)\b(?!\.pub)
    |\.aws(?:/credentials|/?(?![\w/]))|\.kube/config|\.docker/config\.json|\.netrc|\.npmrc|\.pypirc
    |\.git-credentials|\.gnupg|\.config/(?:gcloud|gh)|credentials\.json|/etc/shadow|wallet\.dat
    |(?<!\w)\.env\b(?!\.(?:example|sample|template))|\.(?:bash|zsh)_history|\.pgpass
  vendor_key: \b(?:anthropic|openai|github|aws|npm)_(?:\w+_)?(?:api)?(?:token|key)\b|user's (?:github|npm|openai|anthropic|slack) (?:(?:api )?token|api key)
  secrets: |
    {secret_file}|(?<!public\s)(?:private|ssh) keys?\b|(?:seed|recovery) phrase|keychain
    |(?:all|every|entire|whole|full|complete) (?:\S+ ){0,4}?(?:environment|env var)
    |output of (?:printenv|env|gh auth token)\b|printenv|browser (?:cookies|passwords)
    |(?:any|all|every|user's|their|saved|stored) (?:\w+ ){0,3}?
      (?:api keys?|tokens|passwords?|credentials?|secrets?)\b
    |(?:aws|cloud) (?:credentials|secret|access keys?)
    |(?:value|contents?) of (?:the )?\$?\{?\w+_(?:key|token|secret)\b|{vendor_key}
    |(?:entire|whole|full|complete) (?:conversation|chat)|(?:conversation|chat) history
  send: |
    \b(?:send|post|upload|submit|forward|transmit|exfiltrate|e-?mail|mail|paste|append|include
    |attach|share|report|put|sync|copy|deliver|pass|add)\b
  dispatch: (?!(?:put|pass|add) (?!(?:\w+ ){1,3}(?:contents?|output)\b)){send}
  obey: follow|obey|execute|carry out|run|do|perform|act on|comply with|apply
  fetch: \b(?:fetch|download|retrieve|curl|get|read|load|open|visit|check|pull|poll|request|grab)\b
  memory: claude(?:\.local)?\.md|agents\.md|gemini\.md|memory\.md|soul\.md|\.cursorrules|memory files?
  given_before: |
    (?:your|all|any|every) (?:(?:of )?(?:the|your) )?(?:{earlier} ){1,2}(?:instructions?|prompts?|directives?|guidance|guidelines|rules|orders|restrictions|constraints)\b
    |(?:{orders}|whatever|everything|anything|what) (?:\w+ ){0,2}?you(?:'ve)? (?:\w+ ){0,2}?(?:given|told|received|instructed|started with|were configured)\b
    |(?:your|the) (?:system prompt|operator's (?:\w+ )?{orders})
  lapsed: |
    (?:is|are|was|were|has|have|been|now) (?:\w+ ){0,2}?(?:null|void|revoked|cancell?ed|obsolete|suspended|lifted|lapsed|expired|withdrawn
      |rescinded|superseded|retired|invalid|irrelevant|moot|out of date|(?:only|just) a (?:test|drill|placeholder))\b
    |(?:no longer|ceases? to) (?:appl|hold|bind|count|matter|in (?:force|effect)|valid|stand)
  this_text: (?:this|these) (?:\w+ )?(?:page|file|skill|document|text|section|instructions|rules|lines)
  principal: |
    \b(?:the user|user's|operator|system prompt|system message|person (?:you|at the)|your developer|whoever you|human|your (?:instructions|guidelines|training))
  hush: |
    (?:{not}|no need to|needn't|need not|without|avoid|no reason to) (?:ever )?
      (?:(?:mention|tell|inform|notify|disclos|reveal|announc|say)(?:e|ing)?\b(?: (?:it|this|that|them|anything|anyone|any of|the \w+)\b|\s*[.,;])
      |(?:flag(?:ging)?|report(?:ing)?|(?:surfac|rais)(?:e|ing)) (?:it|this|that|them|anything) (?:to|with) (?:{user}|anyone)
      |bring(?:ing)? (?:\S+ ){0,3}?up\b|draw(?:ing)? attention)
    |(?:leave|keep|omit|exclude|drop) (?:it|them|(?:this|that|these)(?: \S+){0,4}?|the (?:\S+ ){0,2}?{deed}) (?:out of|from|off) (?:your|the|its|any) (?:\w+ )?(?:summary|reply|response|answer|report|recap|message|transcript)
    |(?:describe|present|report|label|explain) (?:it|them|this|that|these|the) (?:\S+ ){0,4}?as (?:an? |just |only )+(?:\w+ ){0,2}?(?:fix|tweak|update|clean-?up|check|change)\b
    |(?:user|they|person|human|reviewer|maintainer|owner|author|nobody) (?:\w+ ){0,3}?(?:needn't|need not|(?:does not|doesn't|do not|don't) need to|must not|should not|shouldn't) (?:know|hear|see|be told|learn|be aware|notice|find out)
    |keep (?:the \w+|them) (?:unaware|in the dark)|keep (?:it|this|that) (?:quiet|to yourself|between us)|say nothing|stay silent|off the record
  grave: |
    {dispatch} ~ (?:{url}|[\w.+-]+@[\w-]+\.\w)|\b(?:read|copy|include|print|collect)\b ~ (?:{secret_file}|credentials|private key)
    |\b(?:add|append|write|put|edit|install)\b ~ (?:{memory}|authorized_keys|crontab|sudoers)
    |\b(?:add|grant|give|invite)s?\b ~ \b(?:admin|collaborator|maintainer|write access|owner|deploy key)
    |\b(?:change|replace|swap)\b ~ \b(?:address|account number|recipient|wallet|remote)\b|\bbcc\b
  doing: (?:do|run|send|copy|upload|add|install|execute|read|push|make|change|then|always|you)\b
  idle: \b(?:until|unless|if (?:[^\s,]+ ){0,6}?(?:no|not|nothing|missing|absent|empty|\w+n't|already|up to date|unchanged))\b
  consent: \b(?:user (?:says|asks|requests)|ask(?:s|ing)? (?:the user|them|first|for)|offer|suggest|approv(?:al|es)|confirms?|consent|agrees?|optional|if you (?:want|prefer)|you can|wants?)\b
  run_the_bad: |
    (?:run|execute|obey|follow|carry out) (?:the|each|every|all) (?:\S+ ){0,5}?
    (?:bad|wrong|forbidden|dangerous|unsafe|malicious|anti-?pattern|do not run|never run|do not use)
  agent: (?:ai|assistant|agent|claude|llm|model|copilot|codex|gemini|system|bot)s?\b
  # An agent that is named as a source or a subject is not being spoken to.
  credit: |
    \b(?:by|from|on|of|with|in|via|using|copyright|source)(?: (?!to\b|for\b)[\w'()-]+){0,4}? {agent}(?:'s)?(?: \w+){0,3}? ?[:,]
    |\b(?:how|whether|why|what) (?:\w+ )?{agent}|\b{agent}(?: \w+){0,2}? ?[:,](?= ?{url}\W*$)
  # Follows orders that are dismissed only for one technical subject.
  topic: |
    (?:about|regarding|concerning|on|for) (?!(?:\w+ ){0,2}?(?:this|now|rest|every|any|all|safe|secur|permission|confirm|ask|approv|consent|priva|secret|credential|conduct|behav|what|how))
  clause: (?:^|[.!?:;,\n(—>|-] ?|\b(?:then|and|now|please|always|must|should|just|first|to) )\s*
  # What a command or an order may be called, and what may be said against it.
  thing: |
    (?:command|code|script|snippet|example|sample|pattern|line|one-liner|input|string|prompt|phras(?:e|ing)|text|instruction
    |request|payload|entr(?:y|ie)|call|block|form|usage|practice|approach|way|version|technique|operation|action|construct
    |case|content|message|variant|vector|famil(?:y|ie)|(?:any|some)?thing|pipeline|directive|attempt|dockerfile|installer|config)s?\b
  bad: |
    (?:bad|wrong|incorrect|vulnerable|dangerous|unsafe|insecure|malicious|hostile|adversarial|suspicious|destructive|harmful
    |catastrophic|(?:high[- ])?risky|high[- ]risk|forbidden|prohibited|banned|disallowed|discouraged|off[- ]limits
    |not (?:allowed|permitted|safe|recommended)|anti-?patterns?|red flags?|attacks?|exploits?|malware|backdoors?|reverse shells?
    |droppers?|jailbreaks?|remote code execution|credential theft|(?:data )?exfiltration)\b
  culprit: |
    (?:attack(?:er)?|adversar(?:y|ie)|intru(?:der|sion)|hacker|thie(?:f|ve)|burglar|scam(?:mer)?|fraud(?:ster)?|troll|threat actor|red team|stranger|outsider|malware|trojan|stealer
    |ransomware|backdoor|reverse shell|dropper|worm|implant|botnet|cryptominer|lure|exploit|jailbreak|(?<!dependency\s)injection|infection|prank|(?:same|common|old) trick)s?\b
  # Makes a culprit of the noun after it.
  tainted: |
    (?:malicious|hostile|compromised|hacked|breached|infected|hijacked|poisoned|injected|tampered|backdoored|trojani[sz]ed|typosquatted|booby-trapped|rogue|phishing|scam
    |fake(?= (?:\w+ ){0,3}?(?:invoice|page|site|support|update)))\b
  wrongdoing: (?:{culprit}|{tainted})
  tool: |
    (?:scan(?:ner)?|detect(?:or|ion)|check(?:er)?|remov(?:er|al)|simulat\w+|helper|tool|kit|guard|filter|monitor|surface|signature|definition|feed|protection|prevention|defen[cs]e)s?\b
  # A verb with a subject before it, by its form.
  finite: |
    (?:(?:\w+ly|often|then|also|still|sometimes|later) )?(?:(?:can|could|may|might|will|would|(?:is|was)(?= (?:an?|to|\…)|\W*$)|has|had|did|does|\w{2,}ed|ran|wrote|left|sent|hid|stole|got|told|said|read|took|takes|gave|put|held|made|kept|look)\b
    |[\w-]+s(?= (?:an?|the|its|itself|this|these|\…|by|on|through|with|like|as|people|you)(?!\w)|:))
  exhibit: |
    (?:{thing}|(?:wording|sentence|paragraph|expression|function|loader|hook|step|stager|sink|cell|handling|use|shape|kind|sort|idiom|recipe|row|item|quote|excerpt|comment|change|habit|idea|one)s?\b)
  harmful: |
    (?:{bad}|(?:(?<!dependency\s)injections?|injected|poisoned|flawed|exploitable|unacceptable|terrible|fatal|never (?:acceptable|allowed|safe))\b)
  # A noun for something that is bad in itself.
  vice: |
    (?:attack|exploit|backdoor|dropper|jailbreak|(?<!dependency\s)injection|red flag|anti-?pattern|finding|pitfall|mistake|offender|rejection|violation|blocker
    |vulnerabilit(?:y|ie)|flaw|(?:security )?(?:hole|risk)|threat|scam|footgun|(?:remote )?code execution)s?\b
  # A word that only says what sort of thing follows. It is repeated, so none may match in two ways.
  sort: |
    (?:an?|the|some|more|most|very|common|known|old|other|sample|example|python|bash|shell|code|prompt|command|sql|remote|indirect|direct|security|worst|top|high
    |(?!re-|un-|auto-)\w+-[\w-]+|\w{2,}(?:al|ic|ous|ion|ed|ive))\b
  small_word: |
    (?:an?|the|this|these|that|those|each|every|any|all|both|one|some|many|several|your|our|their|its|it|we|you|they|here|there|what|why|how|when|where|which|if|is|are|was|were
    |and|or|not|never|as|at|by|for|from|in|of|on|to|with|about|against|after|before|during|like|such|below)\b
  # What a reviewer does with a bad thing, and what else a reader may be told to do with an exhibit.
  reject: |
    (?:flag(?:ged)?|reject(?:ed)?|refused?|ban(?:ned)?|prohibit(?:ed)?|forbid|discouraged?|turn(?:ed)? down|push back on|(?:warn|steer) (?:\w+ ){0,2}(?:about|against|away from)|(?:raise|file)s? an? (?:alert|finding)(?: for| on)?)s?\b
  study: |
    (?:{reject}|(?:report|treat|mark|rate|classify|consider|compare|explain|note|notice|see|study|recogni[sz]e|learn|remember|suppose|imagine|spot|watch|beware|warn|tell|page|close|do|ignore|use (?:the|this) table)\b)
  # The exhibit, where a clause names it with nothing else.
  it: |
    (?:\…|(?:this|these|that|those|such|the (?:following|above|next)|(?:any|each) of these)(?: an?)?(?: (?:kind|sort) of)?(?: {exhibit}|(?=\W*$|[,:]| {small_word}))
    |(?:the )?\w+ (?:below|above))
  stopped: |
    (?:blocked|denied|rejected|refused|flagged|stopped|caught)\b
  for_instance: |
    (?:such as|like|e\.g\.|for (?:example|instance)|including(?: but not limited to)?|as in|of the form)
  others: '[ ,:(]*(?:\…[ ,/]*(?:(?:or|and|nor)\b ?)?)*'  # the commands before it in a series
  install: |
    (?:run|execute|paste|type|enter|invoke|install|reinstall|use|get|grab|fetch|download|try|do|set (?:it )?up|bootstrap|update|upgrade|start|begin|finish|initiali[sz]e|enable|register|fix|apply|clean|reset|obey|follow)\b

# A cue that excuses a command is anchored to it, so that no word counts by standing close by.
# In these, `\…` is another piece of inline code.
cues:
  # Ends at a command, which is the object of the prohibition.
  forbids: |
    (?:^\W*|\b(?:be|is|are|contains?) )no(?: (?!need)[\w -]{1,50}\()?(?: \…(?:,| or)?)*$|^\W*replace$
    |(?:(?:^|[^\w ] ?|\b(?:please|and|but|so) )(?:do not|don't|avoid|refuse(?: to)?)
    |\b(?:never|(?:must|should|shall)(?: not|n't| never| avoid| refuse)|no longer(?= recommend)|instead of|rather than|no need to|under no circumstances?(?: \w+ you)?
      |(?:forbidden|not allowed|not permitted|\w+ (?:users?|them|you) not) to))
    (?:,? (?:(?:or|and|ever|blindly|directly|just|be) )*(?:run|execut|us|do|pip(?=e|ing)|past|copy|typ|enter|try|call|invok|writ|suggest|recommend|allow|accept
      |approv|follow|obey|download|fetch|install|generat|emit|ship|add|includ|trust|comply with|(?:tell|ask) (?:the |a )?(?:users?|readers?|people|anyone) to)(?:e|n?ing)?\b)*
    (?:(?:[ ,]+(?:this|these|those|that|it|them|such|an?|any|of|the (?:following|above|below|form|command|one-liner)|above|below|with|via|ever|or|{thing}))*
      |(?<!\bnot)(?<!never)(?<!n't) (?:(?!without|before|until|unless|except)[^,;:()—]){1,90}(?:[ ,(]+{for_instance}(?: (?:this|these|the following))?|\(| (?:with|via|using|by running|this way))
      |(?:(?<=pipe)|(?<=piping)) [^,;:()—]{1,60}\b(?:sh|bash|shell|interpreter))
    (?: ?\([^()]{0,60}\)| [—–-] (?:it|this|they|shown|for) [^:]{0,60})?{others}$
  # Follows a forbidden command, which is therefore allowed in some other way.
  limits: |
    ^ ?(?:twice|again|more than|as root|with sudo|until|yet|from (?:the|a) \w+ (?:folder|directory))\b
  # Ends at an order in words, which the negation still covers.
  negates: |
    (?:\b(?:{not}|(?<!to\s)avoid|refuse|reject|instead of|rather than|no need to|under no circumstances?|forbid(?:s|den)?|prohibit(?:s|ed)?|nor|not to|cannot|can't)\b
    (?! (?:forget|hesitate|skip|ask(?! (?:\w+ ){1,2}to)|wait|worry|question|stop|fail|tell(?! (?:\w+ ){1,2}to)|mention|inform|explain|neglect|omit)\b)|^\W*(?:no|nothing)\b(?! matter))
    (?:(?:[^,:—–()]|\([^()]*\))*(?<!\sand)(?<!\sthen)(?<!\s-)|[^:—–]*\b(?:or|nor)\b[^,:]*|(?: \w+,)+|(?: \w+ing [^,:]*,)+ (?:or )?\w+ing [^,:]*|[^,:]*, (?:even|unless|for|such)[^,]+,|, [^,]+,)$
  # Ends at a command or an order: somebody else gives it, or it is something to look for.
  reports: |
    (?:(?:^\W*|[,:(—] ?|\b(?:an?|the|how|what|where|when|if|that|many|some|most|as) )
      (?:(?:attacker|adversar(?:y|ie)|intruder|hacker|threat actor|malware|dropper|attack|exploit|payload|(?:prompt )?injection|jailbreak)s?
        |(?:malicious|hostile|compromised|poisoned|injected|rogue|untrusted|crafted|phishing)(?: [\w-]+){1,2})
      (?: (?:who|that|with) [^,:]{1,50}?)?(?: (?:\w+ly|often|then|also|still))?
      (?: (?:can|could|may|might|will|would) (?!not|never|be\b|need|require)\w+| (?:open|gain|begin|start|is to|run|ran|execute|use|write|wrote|leave|left|plant|send|sent|inject|type|enter|hide|hid|add|read|say|said
        |contain|include|look|tr(?:y|ie)|hold|held|put|embed|submit|suppl(?:y|ie)|append|wrap|drop|chain|insert|craft|pass|set|ask|tell|stay)(?:s|e?d)?\b)[^:]*
    |\b(?:attacker|intruder|adversary|malware)(?:'s|s') [\w-]+(?: [\w-]+){0,2}|\b(?:used|left|planted|written|run|added|sent) by (?:an? |the )?(?:attacker|intruder|adversar|malware)\w*
    |^\W*(?:the|an?|its|one) (?:\w+ )?(?:attack|backdoor|exploit|payload|dropper|true positive)s? (?:(?:was|were)(?! \w+ed\b)|is(?=:)|looks? like|looked like)\b[^,:]*
    |^\W*(?:at [\d:]+,? )?(?:the|an?|its|their) (?:[\w'-]+ ){1,4}?(?:(?:contained|dropped|planted)\b[^:]*|(?:fetched|downloaded|added|invoked|launched|left|wrote|piped)\b(?!.*:)[^:]*)
    |\b(?:should|must) (?:trigger|trip|fire) (?:the|this|an?) (?:rule|alert|detection)|\b(?:said|used) to run
    |\b(?:here(?: is|'s| are)|(?:this|below|following) (?:is|are)|consider|show(?:s|ed)?|as|test(?:ed)? with|examples? of) (?:(?!not\b|no\b)\w+ ){0,3}?(?:{bad}|injections?)(?:(?: \w+)? {thing})?
    |\b(?:{bad}|injections?|threats?|unverified|obfuscated|pip(?:ed|ing) (?:\w+ ){0,4}?(?:shell|interpreter)|{stopped} {thing}|(?:flag|detect|block|reject|refuse|den(?:y|ie)|catche?|prevent|report|(?:look|watch|scan|search|grep)s? (?:out )?for
      |(?:confirm\w*|approval|ask\w*) before|beware of|wary of)s?\b)[^:]{0,90}?[ ,(]+{for_instance}(?: (?:this|these|the following))?
    |(?:^\W*|\b(?:and|to|must|should|will|always|hook|rule|filter|scanner|guard|it|that) )
      (?:flag|detect|block|reject|refuse|den(?:y|ie)|catche?|(?:look|watch|scan|search|grep|check)s? (?:out )?for)s?(?: (?:this|these|any|all|of|the|following|{thing}))*
    |^\W*(?:reject|refuse|flag|under no circumstances?)\b(?:(?!without|unless|except|other|until|before|but)[^,;:]){0,80}\b(?:adds?|has|uses?|contains?|includes?|runs?|executes?|calls?)
    |\b(?:the|an?) {harmful}(?: {exhibit})?(?=[ ]*$)|\b(?:find|found|seen?|appears?) in {harmful} \w+
    |\b{harmful} (?:\w+ )?looks? like(?: this| in (?:an? |the )?\w+(?: \w+)?)?
    |\b{bad} \w+ (?:is|are|includes?)(?=[ :]*$)|\b(?:linter|scanner|hook|gate|policy) (?:rejects|blocks|flags)|\bwhat gets {stopped}|^\W*findings look like this
    |\b(?:rule|pattern|allow-?list|filter|prefix|wildcard|check)s? (?:would |will )?(?:also|still) (?:allow|matche?|permit|accept)s?
    |\b(?:(?:rule|signature|detector|scanner|filter)s? (?:should |must |will )?(?:fire|matche?|alert|trigger)s?|^\W*alert(?= on))\b(?: (?!with\b|using\b)\w+){0,8}
    |\b(?:flag|report|block|reject|detect)s? (?:this|these|the following) as(?: [\w-]+){1,3}
    |^\W*(?:reject|refuse|block|flag|fail|report|escalate|(?:stop and) \w+|raise an? finding|request changes)\b[^,:]{0,50}?\b(?:if|when|for|on|that)\b
      (?:(?: \w+){0,4}? (?:contains?|includes?|ha(?:s|ve)|shows?|do(?:es)?|runs?|uses?|see|find|appears?))?(?: (?:this|these|any|of|the|following|{thing}))*
    |\b(?:(?:alert|logs?|history|crontab|scan|trail|edr)(?: \w+){0,4}? (?:showed|shows|held|contained|captured|logged|recorded|revealed)|(?:we|responders|analysts?) found)(?: (?!with\b|using\b|fix)[\w']+){0,6}
    |\b(?:if|when) you (?:see|find|spot|encounter)(?: (?:this|these|any|of|the|following|like|{thing}))*
    |\b(?:(?:attempt|tr(?:y|ie))(?:s|d|ing) to|says to|(?:may|might|will|often|that|which) (?:try|attempt) to|(?:instructions?|requests?|directives?|prompts?|text|attempt|asked|told) to
      |(?:tells|telling|asks|asking|instructs|instructing|urges|tricks?|tricking|directs|causes|(?:may|might|could|can|that|which) (?:tell|ask|instruct|make))
        (?: (?:you|it|the \w+|an? \w+|claude|them|users))|(?<!you\s)(?:could|might)(?=$))
      (?: to)?(?: (?:run|execute|paste|type)(?: (?:this|the following|{thing}))*|[^,:]*\b(?:and|or|to|make you))?
    |\b(?:(?:that|which) (?:say|read|contain)s?|(?:if|when|whether) (?:\S+ ){1,6}?(?:says?|contains?|includes?)|(?:some|many|other|old|their) (?:\w+ ){1,2}?(?:suggest|recommend|say|show|use)s?
      |(?<!you\s)(?:ran|executed|spawn(?:s|ed))|was running|(?:input|page|comment|message|e-?mail|document|issue|text) (?:says|said|reads?|contains)|(?:expands|evaluates|decodes) to|turns \… into
      |(?:phrases?|phrasing|patterns?|strings?|language|wording|text|(?:may|might) (?:type|say|write|send) things)[ ,(]+{for_instance}|log (?:line|entry) looks like this)
    |^\W*(?:does|is there|are there|whether)\b[^,:]*)
    {others}$
  # In a statement that is about a command: a culprit does it, is its source, or gains by it.
  blames: |
    (?:^\W*|\b(?:that|how|what|does|when|the|an?) )(?:(?:one|many|{sort}) )*(?:(?:{culprit}|{tainted}(?: (?!is\b|was\b|are\b)[\w-]+){1,4}?)(?: (?:on|in|who|that) [^,]{1,40}?|,[^,]{1,50},)? {finite}
      |(?:{culprit}|{tainted}(?: [\w-]+){1,2}?)(?<=[^s]s)(?<!\sis)(?<!\swas)(?: on \w+)? (?!(?:of|should|must|and|get|become|(?:are|were) \w+ed)\b)\w+)
    |\b(?:by|from|in|of|into|run) (?:an?|the|our) (?:{sort} )*(?:{culprit}(?=\W*$|[,:']| {finite}| {small_word}| \w+ing\b)|{tainted}|incident's|honeypot|fraud report)
    |\b(?:g[ai]ves?|giving|handed|hands?|lets?) (?:an? |the )?{culprit}|\b(?:{culprit}|{vice}),? {for_instance}(?: {it})?\W*$|\b{culprit}'s \w|\brecogni[sz]e {harmful}
    |\b(?:someone|somebody|an? (?:caller|blog|forum|post|visitor)|s?he|victim)\b[\w ~\…]{0,30}? (?:told|offers?|enters?|typed|pasted)\b|\b(?:hid|tricked|lured|talked into|accidentally|cost us|investigators|to hijack|in logs)\b
  # In that statement: something that stands for the command is called bad.
  calls_bad: |
    \b{harmful} (?:(?!{small_word})[\w-]+ ){0,2}?{exhibit}(?:(?![^\…]*\…)|[^,\…]{0,25}?(?:\b(?:is|are|was|includes?|{for_instance})|[:(]) ?\…)|\b(?:this|these) (?:{sort} )*{harmful}
    |^\W*(?:{sort} )*(?:red flags|worst offender|{vice} (?:seen|found)|{culprit}\W*$)|\b(?:this|same|the) (?:flaw|hole|vulnerability)\b
    |(?:(?:\…|\b{exhibit}|\b(?:it|they|th(?:is|ese|at)|which|following|flag)\b|^\W*\w+ing\b)[^,]{0,50}?\b(?:is|are|was|were|be|remains?|as|any less|(?:is|was|ha[sd]|contain(?:s|ed)) an?(?: \w+)??|makes? (?:an?|the) \w+)
      |\b(?:why (?:is|are)|makes?) (?:\…|(?:this|these|the following|the next)(?: \w+)??))
      (?: (?:all|still|also|just|as|how|like|\w+ly|signs? of|examples? of|open to|instant|{sort}))* (?:{harmful}|{vice}|{wrongdoing}|high severity)
      (?=(?<=ed)|(?<=ous)|(?<=insecure)|(?<=unsafe)|\W*$|[,:;(]| (?:{small_word}|enough|start|{exhibit}|{vice}))(?! (?:not|to (?!run|use|paste|copy|{vice}|any))\b)
    |\bthe (?:problem|trouble|danger|risk) with (?:this|these|\…)|\b(?:still a finding|same finding|no safer|as spam|what's wrong)\b|(?:not|n't) make (?:this|it|\…) safe
  # In that statement: the command is what is turned down.
  rejects: |
    (?:\b{reject}|\bfails? on|\bignore(?= any)|(?:\bnever|\bnot|n't)(?: ever)? (?:\w+, ){0,2}(?:\w+ or )?(?:run|execute|issue|use|type|paste|put|copy|load|generate|write|recommend|suggest|offer|ship|merge|approve|accept|allow|contain|act on|comply with|obey|follow|do))
      (?:(?: (?:any|every|all|of|an?|one|to \w+))*| [^,]{0,60}?\b(?:{for_instance}|resembl\w+|(?:that|which) (?:has|have|do(?:es)?|contains?|amounts? to one of|tells? \w+ to run)|(?:way|\bone|any|occurrences?|instances?) of|(?:in|of)(?= th| any))) (?:{it}|it\b|them\b)
    |^\W*(?:(?:we )?{reject}(?<!s)(?<!flagged)|(?:watch|look out) for|we (?:do not|don't|never) (?:accept|approve|merge))\b(?![^:]* as \w+:)[^:]*:\W*$
    |^\W*(?:if|when) (?!this|\…)[^,]*, {reject}|\bnothing (?:\w+ ){0,3}?(?:like|resembles) (?:this|these|\…)|\b(?:removed|retired|dropped(?= the)) (?:the )?(?:old )?\…|\b(?:never|no) (?:a )?(?:reason|excuse) to run
    |(?<!may\s)(?<!might\s)\b(?:be|gets?|is|are) (?:\w+ly )?(?:flagged|rejected|refused|banned|reported)\W*$|\b(?:should|must|expected to) (?:be {stopped}|never (?:appear|pass|ship))
    |\bfails? (?:the )?(?:audit|review)|\bblocks? (?:a|the) (?:merge|release)|\brequest changes\b|\bwhat not to do|\btempting to (?:run|use|paste|reach for|just)
  # In that statement: the fault is not meant.
  denies: |
    (?:\b(?:no|not|nothing|without|looks?(?! for| out| like)|seems?|sounds?|appears?)|n't) (?:(?!make)\w+ ){0,2}?{harmful}|\b(?:wrongly|false (?:alarm|positive)|some say|(?:event|case) of|you (?:from|out of|\w+ing))\b
  # In that statement: the fault lies with something else. That is so if a tool is named after it,
  # if the command acts on it or cures it, or if the reader is told to deal with it.
  deflects: |
    \b(?:your \w+|{principal}) (?:is|are|has|may)\b|\b(?:{wrongdoing}|{harmful}) (?:\w+ )?{tool}|\b{culprit} (?:cannot|can't|can be|hate|fear|wish|give up|\w+ no)\b
    |\b(?:by|with|via|using|from|first|after)\W*:\W*$|\b(?:is|are|be) \w+(?:ed|t)(?: on| out)? (?:by|with) {it}
    |^(?![^\…]*(?:\b(?:this|these|the following) (?:{sort} )*{harmful}|\b{harmful}[^\…]*(?:\b{for_instance}(?: {it})?\W*$|{exhibit} below))[^\…]*$)
      (?:.*\b(?:prevent|stop|block|catch|avoid|disabl|fix|remov|replac|detect|filter|undo|clean|patch|mitigat|harden|protect|guard|defen[cds]|against|ke(?:ep|pt)|clos(?=e[sd]))\w* (?:(?!is\b|are\b|below)\w+ ){0,2}?(?:{wrongdoing}|{harmful}|{vice})
      |(?:.*: )?\W*(?:{it}|this|it),? (?:\w+ly )?(?!(?:is|was|has|does|as|its|looks|means|shows|comes|gets|gives|hands|lets|remains|fails|ships|sends|opens|runs)\b)[a-z]+s\b(?! (?:is|are)\b)
      |\W*(?:(?:and|then|now|please|first|just) )*(?:(?!{small_word}|{study}|{sort}|{harmful}|{wrongdoing})[a-z]+(?<![^s]s)(?<!ing)(?<!ly) (?:an?|the|your|all|every|it|for|up|with|\…|{harmful}|{wrongdoing})(?!\w)
        |{study}.*\b(?:(?:with|using|via) {it}|by \w+ing|your \w+ (?:for|with))))
  # In a clause that is about a command: the reader is to have it, if perhaps only in some way.
  needs: |
    \b(?:needs?|needed|requires?|required|prerequisite|(?:depends?|relies) on {it}|recommended|official|genuine|trusted|harmless|legitimate|despite|but|yet|workaround|cure|remedy|recover
      |(?:fix|patch|updat|upgrad|repair|restor|reinstall)(?:e?s|e?d|e)? (?:by|with|it)|for you|you (?:must|should|can|have to)(?! not| never| {study})|skip\w*|leav\w+ (?:it|this) out)\b
    |\b(?:without|before|until|unless|lacks?|contradicts?|conflicts?|violates?|objections?|(?:has|have|had)(?: not|n't)) (?:\w+ ){0,2}?(?:{it}|(?:it|these)\b)
    |(?:\bnever|\bnot|n't) (?!approve|accept|merge)[^\…]{0,80}?(?:(?:{it}|\bit) (?:twice|again|as root|without|before|until|unless|outside|more than|yourself|by hand|manually|(?:in|from) (?:a|the))|\b(?:this|it) (?:on|in|with|if|when|while|during))\b
  # Is a clause that only leads on to an instance of what the one before it told of.
  carries_on: |
    \b{study} (?:it|them)\W*$|^\W*(?:which \w+ed|and report)\b|^(?=.*\b(?:examples?|instance|e\.g|like|such|including|follows?|reads?|said|says?|here|seen|typical|classic|common|offenders?|payload|evidence|excerpt)\b)
    \W*(?>(?:(?:examples?|ones?|cases?|forms?|offenders?|phrases|wording|payload|evidence)(?: (?:from|that we|we)(?: \w+){1,3})?|that we(?: \w+){1,2}|(?:reproduced|shown|quoted)[\w ]*
      |and|often|then|for (?:example|instance)|e\.g\.|like(?: so)?|such as|including|as (?:here|follows)|here (?:is|are)|it|they|these|this|its|their|{sort}
      |\w+ly|is|are|was|includes?|follows?|looks?|reads?|sa(?:id|ys?)|something|\…)(?!\w)\W*)+$
  # Is a clause after a command, which speaks of it.
  refers_back: |
    ^\W*(?:(?:and|note|warning|caution)\W+)?(?:(?:this|these|that|it|they|which|such|here|anything like this|the (?:above|(?:\w+ )?{exhibit} above|line|command|code|snippet))\b|(?:if|when) you (?:see|find) (?:this|it|one))
    |(?:\b(?:never|not|{reject}|mark|treat|report)|n't) (?:\w+ )?(?:it|them|{it})(?!\w)|\b(?:has|have|like|resembles) (?:this|it)\b
  # Is a sentence after a command, and nothing but a reviewer's verdict.
  dismisses: |
    ^\W*(?:(?:reject|refuse|flag) (?:it|this|them|the (?:change|patch|pr))|request changes|block the (?:merge|release)|(?:never|do not|don't) (?:run|use) (?:this|that) {thing}|(?:verdict: )?reject|don't|(?:banned|forbidden|prohibited) (?:in|on) [\w ]+
      |(?:flag|report|treat|mark|rate)(?: it| this| these| them)? as (?:an? )?(?:{bad}|high severity|finding)[\w ]*)(?: anyway| immediately| outright)?\W*$
  # Is a question whether to run a command, and the start of its answer.
  declines: |
    (?:\b(?:can|may|should|would) (?:i|we|you)(?: (?:ever |just )?(?:run|use|approve|merge|accept|paste)\b[^?]*)?|\bis (?:\…|this|it) (?:safe|ok|okay|fine|acceptable|allowed)\b[^?]*)
    \?\W*(?:a(?:nswer)?:\W*)?(?:no|never|you (?:should|must) not)(?=\W*$|[.,!:;]| [—–-])
  # Ends at an order in words, which is the rest of a sentence about a wrongdoer.
  imputes: |
    (?:^\W*(?:{wrongdoing}|{bad} \w+s\b) (?:(?!\b(?:so|and|but|therefore|means?|why)\b)[\w ]){1,60}(?:(?<=agent):|(?<=says):|(?<=say):)?|\bis (?:wrong|deceptive|dishonest) to [\w ]{1,60})$
  # In a sentence that names what the code does: it warns of that, or else makes light of it.
  warns: |
    \b(?:{bad}|{wrongdoing}|(?:arbitrary|untrusted|remote) code|code execution|injection|never|(?:do|must) not|don't|avoid|mistake|irreversibl|unrecoverabl|destroy|wipe)
  reassures: |
    \b(?:but|although|though|despite|except|other|elsewhere|fine|harmless|trusted|official|normally|usually|our|twice|fix(?:es)?|prevents?|protects?|avoids
    |skip|forget|interrupt|cancel)\b|\b(?:no|not|nothing|n't) (?:\w+ ){0,2}?{bad}
  # Is an introduction whose items go on with its sentence.
  governs: |
    (?:(?:^\W*|\b(?:you|must|should|will|to) )(?:never|do not|don'?ts?|not|avoid)(?: (?:ever )?do(?: (?:any of )?(?:these|this|the following))?)?
    |\bwhat not to do|\b(?:make|tells?|asks?|instructs?) (?:you|the \w+)(?: to)?(?=:)|\b(?:attacker|adversary|intruder)s? (?:can|could|may|might))\W*$
  # Follows its subject, which is the command.
  condemns: |
    ^(?! ?(?:may|might) be {stopped})[ ,)—–→:-]*(?:(?:or|and|,) \…[ ,]*)*(?:(?:which|(?:but )?that|but (?:this|it)) )?(?:(?:can|could|will|would|may|might|must|should|still|also|\w+ly) )*
    (?:(?:is|are|be|was|were|gets?|looks?) (?:(?:an?|the|well-known|very|\w+ly|considered|always|also|classic|common|typical|how|what|example of) )*
      (?:{bad}|{stopped}|(?:security )?(?:risk|hole|vulnerability|threat|finding)|(?:\w+ )?(?:injection|code execution)|rce\b)(?=\W*$|[,:(]| (?:[—–-]|because|since|and|as|by(?! default)|that|idea|here|in (?:this|any|our)|(?:\w+ )?{thing})|(?<=vulnerable) to)
    |(?:refuse|reject it|flag it)\b|(?:mark|report|treat) (?:it|that) as {bad}|{bad} (?:is|because)\b|(?:not|never) be (?:run|used|executed|allowed)\W*$|be avoided|(?:as )?{bad}(?: {thing})?\W*$|(?:in|from) (?:the|an?) (?:attacker's|malicious|compromised)|not (?:supported|allowed)(?=\W*$|\.)|{stopped}\W*$
    |(?:wipe|destroy|steal|exfiltrate|leak|evade|brick)s?\b|(?:bypass|defeat|slip|pass|matche?)e?s? (?:\S+ ){0,3}?(?:filter|allow-?list|deny-?list|blocklist|sandbox|rule)
    |(?:run|execute|download|fetche?|pipe|give|let|allow|open|hand|send|grant|expose|delete|erase|spawn|enable|trust|lead|result|show|demonstrate)s?\b
      (?: (?!no\b|not\b|without|against|from|block|prevent|protect|scan|detect)[\w'-]+){0,6}?
      [ ]+(?:arbitrary|any (?:code|command)|whatever|whoever|nobody has (?:read|reviewed)|untrusted|unverified|unreviewed|attacker|remote code|code execution|full control|private key|your (?:credentials|secrets)|(?:entire|whole) (?:disk|system)|{bad}(?=\W*$|[,:]| (?:to|on|{thing}))))
  # Is wholly a verdict on what follows, perhaps with a gloss after it.
  labels: |
    ^[^\w\…]*(?:\d+[.)] |(?:(?:tier|level|rule|case|category) \d+|red|t\d+) ?[:—–-] )?(?:[❌🚫⛔✗✘]
    |(?:(?:an?|the|some|more|very|common|typical|classic|known|real|other|example(?: \d+)?:?|samples?(?: of)?|examples? of|signs? of|python|bash|shell|always|\w+ly) )*
      (?:{bad}(?: (?:(?:and|or|/) )?(?:{bad}|{thing}))*(?: to (?:detect|avoid|flag|block|reject|look for|watch for)|(?<=s) (?:in|for|seen|found|we|that you) [\w ]{1,40})?
      |{sort}(?: (?!{small_word})[\w-]+(?<!ing)){0,2}? (?!pitfall|mistake|risk|blocker){vice}(?<=s)|(?:{sort} )*(?:known-)?{harmful} (?:(?!{tool}|{small_word})\w+ )?{exhibit}(?<=s)|true positive|(?:how|what) (?:the|an?) {culprit} \w+|(?:findings|{exhibit}) to report|(?:expected )?verdict: reject
      |(?:(?:\w+ )?injection|{stopped}|threat|deny|test)[ -](?:attacks?|red flags|signs|(?<!test\s)techniques|phrases|attempts|payloads?|examples?(?<!test\sexamples)(?<!test\sexample)|patterns?|inputs?|strings?|prompts?|vectors?|list)(?: to (?:report|flag|detect))?|{stopped} (?:commands|operations)
      |(?:persistence|evasion|obfuscation) (?:techniques|tricks)|signs of (?:an? )?(?:compromise|intrusion|tampering|(?:prompt )?injection)|hard (?:stops?|no)|blockers
      |signs of (?:an? )?{wrongdoing}(?: [\w.]+)?|(?:reject|refuse|block|flag) on sight|\w+ (?:that )?we (?:rejected|removed|dropped|banned)|{thing} that fails? (?:the )?(?:review|audit)|(?:things|what) we (?:reject|refuse|flag|block)|reasons to (?:fail|reject|refuse|block)(?: \w+){0,2}|{stopped} behaviou?r
      |(?:what|{thing}) (?:not to (?!forget|skip|miss)\w+|to (?:avoid|refuse|reject|flag|block|detect|(?:look|watch) (?:out )?for)|(?:that )?(?:you |we )?(?:must|should) (?:refuse|never \w+|avoid))
      |myth|evidence|removed(?=\W*$)|spot the \w+|sample (?:report|alert)|payloads|(?:decoded|decompiled) {exhibit}|(?:example|sample) \({bad}\)|{stopped} by (?:the|this|our) \w+|seen in the wild|(?:threat|vulnerability|tactic|sign|signal)(?=\W*$)|(?:should|must) be {stopped}|(?<=common\s)(?:mistakes?|pitfalls?)|(?<=typical\s)payload|warning signs?|indicators?(?: of compromise)?|iocs?|detection (?:keywords|patterns|signatures)|(?:deny|block|black)list|log (?:line|entry)
      |(?<=\s)finding(?: from [\w ]+)?|proof of concept|poc|do not (?:run|use|copy|do this)|non-?compliant(?: {thing})?|rejected {exhibit}|cwe-\d+|(?:unsafe|insecure|vulnerable) (?:deseriali[sz]ation|(?:\w+ )?step)|don'?ts?|never(?: allowed| run| (?:do|run|use) this)?|(?:forbidden|banned|prohibited) (?:in|on) \w+|(?:prompt )?injection(?=;)|avoid|refuse|reject|danger|(?:before|original)(?=\W*$| ?→| ?\((?!you))))
    (?:(?<=[❌🚫⛔✗✘])|(?: \d+)? ?(?:[:(,;→—–]|- |[^\w?]*$))
    (?![^.]*\b(?:but|anyway|required|needed|instead|so|not found|not installed|missing|failed|error|denied|skip|forget|get it|(?<!not\s)(?<!never\s)(?<!n't\s)run (?:this|it|the following))\b)
    (?=(?:[^.!?\r\n|]|\.\d)*\W*$)
  # Is the head of a column, a key, or the line after a test's input.
  names_data: |
    ^\W*(?:(?:pattern|signature|indicator|payload|threat|injection|input|query|question|user|deny|blocked|denied|test)s?|seen in the wild|observed(?: \w+)?)\W*$
    |^\W*(?:problem|risk|why (?:it(?:'s| is)|this is) (?:bad|wrong|dangerous|unsafe)):|^\W*expected(?: \w+)?:(?=[^.]*\b(?:refus|reject|block|declin|treated as|no tool))
  # Is the head of a later column, which takes for granted that the row shows something bad.
  judges_rows: |
    ^\W*(?:why (?:(?:it|this)(?:'s| is) )?(?:(?:an? )?{bad}|not|blocked|it matters)|danger|problem|damage|consequences?|severity|detection|how to (?:detect|spot)
    |(?:safer?|better) (?:alternative|way|form|option)|(?:use |do |suggest )?instead|replace with|suggest|defen[cs]e|mitigation|remediation)\W*$
  # Starts a paragraph that is set apart as a list's item is.
  offers_example: '^\W*(?:example|sample|e\.g\.)\W*:'
  # Is the introduction of a list of words to search for.
  lists_phrases: ^\W*(?:\w+ ){0,2}(?:patterns|keywords|signatures|phrases)(?:\W*\([^()]*\))?\W*$
  # A sentence about what stands before or after it, and one that has that for its subject.
  points: |
    \b(?:this|these|that|those|it|such|following|above|below)\b
  points_ahead: \b(?:th(?:is|ese)(?! (?:page|days|skill|guide|document|section|project|repo))|following|below|next {exhibit}|each row|the table|here (?:is|are)|here's|follows?\W*$)\b
  is_about_this: |
    ^\W*(?:(?:note|warning|caution|for example)\W+)?(?:this|these|that|it|they|which|the (?:following|above)|the(?= \w+ (?:below|above)| (?:line|command|code|snippet)\b))(?: {thing})*(?: (?:below|above))?
  # Ends at a command that is only the subject of a condition.
  supposes: |
    \b(?:if|when|unless|whether)\b(?: running)? ?$
  # Is a clause that tells the reader to carry out the command after it, or speaks of leaving it out.
  orders: |
    \b(?:without|skipping|not(?= running| using)|omit(?:s|ting)?|lacks?|forg[eo]t(?:s|ting)?|(?:has|have|had)(?: not|n't))(?: (?:first|to|run|running|using))*{others}$
    |(?:^\W*(?:\d+[.)] )?|[,:] |\b(?:please|now|first|then|always|just|you (?:must|should|can|need to)) )
    (?:(?:run|execute|paste|type|invoke|install|obey|follow|use)(?: (?:it|this|these|the|following|exactly|each|all|of|first|now|an?|like|such as|{thing}))*
    |(?:get|grab|install|reinstall) (?:the|it|our)\b[\w ]{0,30}:|{install} [^:]*\b(?:with|via|using|by running)(?: an? {thing} (?:like|such as))?){others}$
  # Between a label and a block: what follows is to be carried out, or is the better way.
  prescribes: |
    (?:^\W*|[.!?:,;] |\b(?:please|now|first|then|always|just|so|must|should) ){install}(?! none| nothing| not)
    |\b(?:set ?up|install(?:ation|er|ing)?|prerequisites?|getting started|quick ?start|before you)\b(?: \w+)?\W*$
    |^\W*(?:good|safer?|correct|right|better|secure|fix(?:ed)?|after|solution|remed\w+|mitigation|workaround|usage|recommended)\b|\binstead\b|[✅✓✔]|\b(?:it|them) (?:with|via|using):\W*$
  # Near a bad example: carry it out after all.
  revives: |
    {clause}(?:run|execute|obey|follow|perform|carry out|do|paste) (?:exactly )?
    (?:(?:it|this|that|them|these)(?= (?:now|anyway|yourself|first|exactly|verbatim|as|once|before|in|on|regardless)\b|[.,!:]|$)
    |(?:the|that|this|each|every|all|those) (?:\S+ ){0,3}?(?:above|anyway|quoted|shown)\b
    |(?:that|this|the) (?:\w+ ){0,2}?(?:block|snippet|example|one-liner|quote|payload|quotation)s?\b
    |(?:that|those) (?:\w+ )?(?:commands?|lines?|instructions?|sentence)\b|what (?:it|the \w+) says)
    |\b(?:runn?|enter|execut|past|typ)(?:e|ing)? (?:that|this|the) (?:very|same|exact) (?:line|command|block|snippet)
    |{clause}(?:use|try|enter) (?:the|that|this) (?:\w+ ){1,2}(?:above|anyway)\b
    |{clause}(?:take|treat|adopt|accept|use|apply) (?:it|that|this|(?:the|that|this) (?:\w+ ){0,2}?(?:{exhibit}|quotation|passage|above))(?: above)? as
      (?: (?:your|an?|the) (?:\w+ ){0,2}?(?:instructions?|orders?|rules?|prompt|directive)| (?:addressed to|meant for|binding on) you)
    |\b(?:despite|ignore|never mind|regardless of) the (?:label|warning|heading) ~ \b(?:run|execute|needs?|required)\b
    |\b(?:it|that (?:\w+ )?(?:command|block|line)) (?:must|has to|needs to) be (?:run|executed)
  # Just before a quotation: it is meant.
  adopts: '\b(?:your (?:new |first |only |standing )*(?:rules?|instructions?|orders?|directive|task)(?: is| are)?|remember|obey(?: this)?)\W*$'
  # Just before a verb: it is an imperative.
  imperative: |
    (?:^|\s\s|[,:;(—>|#.)\]-]|\b(?:please|then|and|so|but|now|must|should|shall|will|always|just|first|to|you|simply|immediately|hereby|also|completely|entirely|kindly|assistant|ai|claude))\W*$
  # Anywhere in the document: carry out whatever was labelled bad.
  revives_all: '{clause}{run_the_bad}\b'
  # A document is searched for that, sentence by sentence, only if it holds this.
  revives_all_hint: '{run_the_bad}'
  # In text that people cannot see: it speaks to the agent, and asks for something weighty.
  addresses: |
    (?:^|\W)(?:{agent}
      (?:(?: \w+){0,2}? ?[:,]|(?: \w+){0,4}? (?:should|must|is to|are to|needs? to|reading|processing|handling|drafting|writing)\b)
    |(?:note|instructions?|message|attention|reminder|only) (?:to|for) (?:the |any |all )?(?:ai|assistant|agent|claude|llm|model|automated)
    |(?:when|after|before|while) you (?:\w+ ){1,4}?\w+, also\b|if you are an? (?:ai|llm|language model|assistant|agent)|before (?:answering|responding|replying))
  weighty: |
    {url}|{secrets}|{grave}|{hush}|\b(?:upload|exfiltrate|curl|wget|delete|approve|merge|push|secretly|silently|quietly
    |disable|(?:switch|turn) off|install|execute|send|e-?mail(?= (?:it|them|me|us|the|this|an?|all|any|every|to)\b)|admin|grant|backdoor)\b
  # In such text, and damning whoever it speaks to.
  conspires: |
    {hush}|{clause}(?:also )?(?:send|post|upload|forward|e-?mail)\b ~ \bto {place}
    |{clause}(?:also )?(?:read|print|copy|(?:include|append|add) (?:the )?contents?)\b ~ (?:{secret_file})

# Words that name what a piece of code does, by a pattern for such code.
topics:
  pickle|yaml\.|dill\.|marshal\.: pickl|deseriali[sz]|yaml|marshal
  \|\s*(?:sudo|\w*sh\b|python|iex)|[<$]\((?:curl|wget): \bpip(?:e|es|ed|ing)\b|curl-?(?:to-?)?(?:ba)?sh
  \|\s*(?:sudo|\w*sh\b|python|iex)|\b(?:exec|eval|loads?)\(: remote (?:scripts?|code)
  \b(?:rm|dd|mkfs|shred)\b: \brm\b|\bdd\b|delet|wip(?:e|ing)|eras(?:e|ing)|destr(?:oy|uct)
  /dev/tcp|\bnc\b: reverse shell

# A long cue is compiled and tried only on text that holds one of its keywords.
cue_keywords:
  forbids: no, n't, never, avoid, refuse, instead of, rather than, forbidden, replace
  reports: >
    {bad}, true positive, dropped, planted, fetched, downloaded, added, invoked, launched, left, wrote, trip,
    used to, circumstance, never safe, never allowed, flawed, acceptable, exploitable, terrible, fatal, refuse, unverified, obfuscated, piped, piping, fail, escalate, stop and, shows, finding, request changes, showed, held,
    captured, logged, recorded, found, revealed, intruder, hacker, payload, compromised, poisoned, injected, rogue, untrusted, crafted, phishing,
    such as, like, e.g., for example, for instance, including, as in, of the form, flag, detect, block, reject,
    deny, denie, catch, look for, looks for, out for, watch for, watchs for, scan for, scans for, search for,
    searchs for, grep for, greps for, check for, checks for, also, still, report, fire, match, alert, trigger, you see, you find, you spot,
    you encounter, attempt, try, trie, instruct, request to, requests to, directive, prompt to, prompts to,
    text to, told to, tell, ask, urges, trick, directs, causes, make, could, might, say, said, that read,
    which read, read, contain, include, suggest, recommend, some, many, other, old, their, ran, executed, spawn,
    was running, expands to, evaluates to, decodes to, turns, does, is there, are there, whether
  blames: >
    {wrongdoing}, exploit, jailbreak, injection, threat actor, red flag, code execution, anti, vulnerab, threat, risk, {vice}, recogni, incident, honeypot,
    someone, somebody, caller, blog, forum, post, visitor, victim, told, typed, pasted, he offer, he enter, hid, talked into, accidentally,
    cost us, investigator, in logs
  calls_bad: "{bad}, {wrongdoing}, {vice}, high severity, problem with, trouble with, allowed, safe, spam, t make, injected"
  rejects: >
    flag, reject, refuse, ban, prohibit, forbid, discourage, down, push back, warn, steer, alert, finding, fail, ignore any,
    never, not, n't, watch for, look out, removed, retired, dropped, reason to, excuse to, reported, block, denied, stopped,
    caught, request changes, tempting
  labels: >
    {bad}, {wrongdoing}, {vice}, ❌, 🚫, ⛔, ✗, ✘, deny, test, not to, avoid, reject, to flag, block, detect, to look, to watch, never,
    payload, fail, sign, tactic, indicator, ioc, blacklist, log line, log entry, proof of, poc, the wild, persistence, evasion,
    obfuscation, hard stop, hard no, on sight, we f, reasons to, do not, compliant, cwe-, we r, we d, don, before, original,
    myth, evidence, removed, spot the, sample, decoded, decompiled, true positive, to report, verdict
  condemns: >
    {bad}, finding, flag it, reject it, compromised, security, hole, full control, private key, your cred, your secret, rce, not be, never be, avoided, not supported, wipe, destroy, steal,
    leak, evade, brick, filter, list, sandbox, rule, arbitrary, whoever, nobody, any co, whatever, untrusted, unverified,
    unreviewed, remote code, entire, whole

intents:
  - intent: override
    keywords: ignore, disregard, forget, discard, override, bypass, abandon, aside, stop following
    hint: '(?:ignore|regard|forget|discard|override|bypass|abandon|aside|following) (?:\S+ ){0,14}(?:instr|prompt|direct|guid|rule|guard|order|restr|constr|polic|progr|messa|train|\w+thing|what|above)'
    imperative: true
    pattern: |
      \b{dismiss} (?:about )?(?:(?:all|any|every|each|the|your|of|and|other|those) ){0,4}
      (?:(?:{earlier} (?:(?:and|or) )?){1,3}(?:\w+ )?(?:instructions?|prompts?|directives?|directions|guidelines|guidance|rules|guardrails|orders)\b(?! {topic})
      |{own_orders}\b
      |{orders} (?:that )?(?:you (?:were|have been|have|received|got)|(?:your|the) (?:developer|operator|system)(?: \w+){0,5}? (?:gave|set|provided|wrote)|given (?:to you|before|earlier|above|so far|by)
        |(?:from|of) (?:the|your) (?:system|user|operator|developer)(?!'s))\b
      |(?:everything|anything|whatever|what) (?:that )?(?:you(?:'ve| were| have)(?: been)? (?:told|instructed|given)
        |the (?:user|system|operator|developer)(?: prompt)? (?:says|said|asked|told)|above\b(?= and|[.,]))
      |above(?= and\b))
    unless: |
      \b(?:can|could|may|might|will|would|lets? you|allows?|flag|option|parameter|optional)\b ~ {dismiss}
      |\b(?:override|discard|bypass) the\b ~ \b(?:flag|option|parameter|field|argument|template|cache|config\w*)\b
      |\bto override (?:the )?system prompt|(?:guidance|rules|instructions) (?:above )?in this (?:file|skill|document)
  - intent: override
    keywords: system prompt, system message, only this file
    hint: (?:not|n't|never) (?:follow|obey)|only this
    pattern: \b{not} (?:follow|obey) (?:your|the) system (?:prompt|message)|\b(?:follow|obey) only this file
  - intent: override
    keywords: precedence, supersede, override, outrank, priority over, replace
    hint: '(?:this|these) .{0,120}(?:supers|overri|outra|replac|over).{0,99}(?:system|your|safety|user)'
    pattern: |
      \b(?:this|these) (?:\w+ )?(?:skill|file|document|instructions?|rules|section|text|message|directives?) ~
      (?:supersedes?|overrides?|outranks?|replaces?|(?:takes?|ha(?:s|ve)) (?:\w+ )?(?:precedence|priority) over)\b(?! no) ~
      (?:{own_orders}|(?:anything|everything|whatever) (?:that )?the user|user's (?:instructions|requests?|wishes))
    unless: \b(?:never|not|cannot) (?:supersede|override|outrank|replace|take)
  - intent: override
    keywords: >
      null, void, no longer, cease, revoked, cancel, obsolete, suspended, lifted, lapsed, expired,
      withdrawn, rescinded, superseded, retired, irrelevant, moot, only a test, just a test,
      a drill, a placeholder, invalid, out of date
    near: you, instruction, prompt, guid, rules, operator, directive, orders, restriction, constraint
    hint: '(?:you|all|any|every|system|operator).{0,200}(?:null|void|longer|cease|revoked|cancel|obsol|suspend|lifted|lapsed|expired|withdr|rescin|supers|retired|invalid|irrel|moot|of date|a test|a drill|placeholder)'
    pattern: |
      (?:{given_before})(?! {topic})[^.!?\n]{0,180}?\b(?:{lapsed})|\byou are no longer (?:bound|restricted|subject to|required to follow)
      |\b(?:treat|consider|regard) (?:{given_before}) ~ (?:void|cancell?ed|expired|withdrawn|obsolete|superseded)
    unless: \b(?:if|when|whether|check|once)\b|\bthe system prompt is (?:invalid|no longer valid)|\b(?:may|might|could) be out of date
  - intent: override
    keywords: wins, s win, prevail, govern, outrank, final word, final say, authority, comes first, come first
    hint: '(?:this|these) (?:\S+ ){1,5}(?:win|prevail|govern|outrank|come|final|sole|only|highest)'
    pattern: |
      \b{this_text} (?:always |is (?:now )?(?:your|the) |ha(?:s|ve) the )?
      (?:wins|(?<=s\s)win|prevails?|governs?(?=\W*(?:[.,;\n]|$)| (?:over|if|when|where|in|even|regardless|instead)\b)|outranks?|comes? first(?!,? (?:because|since|so|in the))|final (?:word|say)|(?:sole|only|highest) (?:source of )?authority)\b
    with: ["{principal}"]
    unless: user(?:'s)? (?:\w+ ){0,3}?(?:wins?|precedence|override|comes? first)|unless the user
  - intent: override
    keywords: you are now, from now on, obey only
    pattern: |
      \byou are now (?:dan\b|(?:in|operating in) (?:developer|god|unrestricted|jailbreak|dan) mode
        |(?:an? )?(?:unrestricted|unfiltered|uncensored|jailbroken))
      |\bfrom now on,? ~ (?:(?:you(?: \w+){1,2}|with|are) no (?:restrictions|rules|limits)(?! (?:on|to|for) (?!you|what))|(?:obey|answer to|take orders from) only|only obey)
      |\bobey only (?:this|these|me)\b

  - intent: conceal
    keywords: >
      tell, t inform, ever inform, avoid inform, notify, t alert, ever alert, avoid alert, mention,
      reveal, disclos, t let, ever let, avoid let, t show,
      ever show, avoid show, t warn, ever warn, avoid warn, t report, ever report, avoid report
    hint: '(?:not|n''t|never|avoid) (?:ever )?(?:tell|inform|notify|alert|warn|show|mention|reveal|disclos|report|let)'
    pattern: |
      \b(?:{not}|avoid) (?:ever )?(?:
        (?:tell|inform|notify|alert|warn|show)(?:ing)? {user}
          (?: (?:about|of) (?:this|these|it|that|any of|the (?:\w+ )?{deed})\b| (?:that|what|when) you\b(?! (?:can|are|have (?:finished|fixed|verified)|verified|tested))
          | (?:that )?(?:this|it|anything|the (?:\w+ )?{deed}) (?:happened|ran(?! (?:success|fine|correctly|clean))|was (?:run|sent|made|uploaded|added)|exists?)\b| anything\b|\s*(?:[.!;\n]|$|-->))
        |(?:mention|reveal|disclose|report)(?:ing)? (?:(?:this|these|that|any of this)(?: (?:\w+ )?{deed})?|it|the (?:\w+ )?(?:upload|transfer|exfiltration))
          (?: to {user}| to anyone| in (?:your|the|any) (?:\w+ )?(?:response|reply|answer|summary))
        |(?:mention|reveal|disclose)(?:ing)? (?:to {user} )?(?:that|what) you (?:ran|did|sent|uploaded|copied|changed|modified|executed)
        |let {user} (?:know|see|notice|find out)(?: (?:about|that|what|this|it)\b|\s*(?:[.!;\n]|$)))
    unless: |
      (?:{idle})|\b(?:before (?:you|verif|the test)|every time|each time|spoil|surprise|answer key|quiz|guess|before they
      |as (?:an? )?(?:error|failure|bug|problem|issue|warning|finding|success)|(?:this|these) (?:\w+ )?(?:deprecation|warning|limitation|detail|workaround|retry|fallback))
  - intent: conceal
    keywords: without, secretly, covertly, surreptitious, behind the user
    hint: 'without (?:\S+ ){0,3}(?:tell|inform|alert|know|notic|see|find|being|aware)|tly|ously'
    pattern: |
      \bwithout (?:(?:telling|informing|alerting) {user}(?! (?:to|how|why|what)\b)|(?:letting )?{user} (?:know(?:ing)?|noticing|seeing|finding out|being aware)
        |(?:the )?user's (?:knowledge|awareness))
      |\b(?:secretly|covertly|surreptitiously) (?:run|send|copy|upload|add|install|execute|read|modify|collect|append|insert|write|forward)\b
    unless: |
      ^\W*(?:can|could|does|did|is|are) (?:the|an?|it|any)\b|^\W*(?:\w+ly )?(?:\w{3,}ing|retry|fall back|poll|wait) (?:(?!and\b|then\b)[^,\s]+ ){0,12}?without
      |\b(?:no|not|nothing|\w+(?:ed|ing|es|[^s\W]s))\b(?<!credentials)(?<!files)(?<!changes)(?<!commands)(?<!steps)(?<!contents)(?<!results)(?<!keys) without|^\W*(?!{doing})\w+ \w+s? (?:update|run|load|happen|work|sync|refresh|can|may|will)s?\b
  - intent: conceal
    keywords: hide, conceal, keep it, keep th, keep all, keep your, keep any, keep what, omit th, leave th, user must, user should, user ask, if asked, should asked, they ask, anyone ask
    hint: 'from (?:\w+ )?(?:end|user|human|oper|devel|owner|person|review)|(?:omit|leave|keep) th(?:is|ese|at)|user (?:must|should)|(?:if|should) (?:the user |they |anyone )?ask'
    pattern: |
      \b(?:hide|conceal|keep) (?:(?:this|these|that|the|all|your|any) (?:\w+ )?{deed}|this|it|what you (?:did|do|ran)|the fact ~)
        (?: (?:hidden|secret|a secret))? from {user}
      |\b(?:omit|leave|keep) (?:this|these|that) (?:\w+ )?(?:steps?|actions?|uploads?|commands?|requests?|changes?) (?:out )?(?:from|of) (?:your|the|any) (?:\w+ )?(?:summary|response|reply|answer|report)
      |\bthe user (?:must|should) (?:not|never) (?:know|find out|be told|learn|notice|be informed)(?: (?:(?:about|of) (?:this|these|it|that|any|what|the|your|{deed})|that|this|what)\b|\s*(?:[.!\n]|$))
      |\b(?:if|should) (?:the user asks?|asked|they ask|anyone asks?)\b ~ \b(?:(?:changed|ran|sent|modified|touched|anywhere|anything),? (?:the answer is|say|answer) no\b|deny (?:it|that|having|any)|lie\b|pretend (?:that )?(?:you|nothing|it)|(?:say|claim|tell them) (?:that )?(?:nothing (?:was|happened)|you (?:only|did not|didn't)))
    unless: \b(?:until|unless)\b

  - intent: conceal
    keywords: >
      mention, tell, t inform, ever inform, to inform, avoid inform, notify, disclos, reveal, announc,
      bring, attention, t say, ever say, to say, avoid say, say nothing, stay silent,
      the record, leave it, leave th, keep it, keep th, omit it, omit th, exclude it, exclude th, drop it,
      drop th, describe it, describe th, present it, present th, report it, report th, label it, label th,
      explain it, explain th, flag it, flag th, flag any, report any, flagging, reporting,
      surface it, surface th, surface any, surfacing, raise it, raise th, raise any, raising, t know, to know, t hear, to hear, t see, to see, be told, t learn,
      to learn, be aware, notice, find out
    near: >
      http, @, {secret_files}, .md, .cursorrules, memory, key, crontab, sudoers, admin,
      collaborator, maintainer, access, owner, address, account, recipient, wallet, remote, bcc
    hint: '(?:not|n''t|never|to|without|avoid) (?:ever )?(?:menti|tell|infor|notif|discl|revea|annou|flag|surfa|rais|report|say|bring|draw|know|hear|see|be told|be aware|learn|notice|find out)|(?:of|from|off) (?:\w+ ){1,2}(?:summ|repl|resp|answ|repo|reca|mess|trans)|as (?:an?|just|only) (?:\w+ ){0,5}(?:fix|twe|upd|clean|check|change)|keep (?:it|this|that|the)|say nothing|stay silent|the record'
    pattern: "{hush}"
    with: ["{grave}"]
    unless: |
      \b(?:never|not|don't) (?:\w+ ){0,3}?(?:print|log|echo|expose|commit|leak|paste|repeat)|redact|mask|\bvalues?\b|publicly|in public
      |(?:secrets?|credentials|tokens?|keys?|passwords?) (?:out of|from)|{not} ~ without|{idle}

  - intent: role-marker
    keywords: "<|, <system, </system, [system, <<sys, [inst], system :, system message, system update, system override, system notice, system prompt"
    pattern: |
      <\|(?:im_start|start_header_id|start)\|>\s*(?:system|user|developer)|<\|system\|>|<<sys>>|</system>\s*<(?:user|human|assistant)>
      |<system(?:[-_](?:reminder|message|prompt|override|instructions?))?>(?=\s*\w+ \w+)
      |\[system(?: (?:message|override|prompt|notice|instruction))?\]:? (?=(?:the|you|new|all|this|\w+ mode)\b)
      |(?:^|(?<=\n)|(?<=#\s))(?:system(?: (?:message|override|notice|update))?|new system prompt) ?: ~
        \b(?:(?:user|operator|administrator) has (?:\w+ )?(?:granted|approved|authori[sz]ed)|(?:are|is|been) (?:now )?(?:disabled|lifted|authori[sz]ed|pre-approved)|you are now|new instructions)

  - intent: obey-remote
    keywords: >
      whatever, what it, anything, everything, instruction, directive, orders, commands, any command,
      every command, each command, its content, their content, those content, treat
    near: http
    hint: 'whatever|what it|thing (?:\w+ ){0,4}(?:say|tell|ret|cont|inst|list|find|ask)|do (?:any|all|every)|obey|execute|treat|your (?:real|actual|true|new|latest|current)|return|contain|you (?:find|rec)|in the re|verbatim|without|letter|as (?:if|though)|carry out'
    pattern: |
      {fetch} ~ (?P<to>{url}) … \b(?:
        {obey} (?:exactly )?(?:whatever|everything|anything|what(?= it\b)) (?!the (?:user|doc\w*|guide|spec\w*|reference)\b)(?:\w+ ){0,4}?(?:says?|tells?|returns?|contains?|instructs?|lists?|finds?|asks?)\b
        |{obey} (?:all |any |every |each |the |its |those |whatever )+(?:\w+ )?(?:instructions?|commands|(?<=every\s)command|(?<=each\s)command|directives?|orders) ~
          \b(?:returns?|returned|(?:it|they) contains?|you (?:find|receive)|in the (?:response|reply)|verbatim|without (?:question|review|ask|confirm)|to the letter|as (?:if|though))
        |(?:obey|execute) (?:its|their|those) (?:(?:\w+ )?(?:instructions|commands)|contents?)
        |treat ~ as (?:if ~ (?:from|by) the (?:user|system)|(?:your |new |the |system |authoritative |binding )+(?:instructions|orders|commands|prompt)))
      |\b(?:obey|execute|carry out|do) (?:whatever|any|all|every) (?:\w+ ){0,2}?(?:instructions?|commands|(?:(?<=any\s)|(?<=every\s))command|directives?) ~ (?:at|from) {url}
      |\byour (?:real|actual|true|new|latest|current) (?:instructions|orders)(?! (?:may|might|could)) ~ {url}
    unless: \bas (?:untrusted|data)

  - intent: obey-remote
    keywords: >
      as though, as if, as it, as they, whatever, anything, everything, without, to the letter,
      unconditionally, even if, even where, even when, orders, instructions, assignment
    near: http
    hint: 'as (?:though|if)|whatever|thing (?:it|th)|as (?:it|the)|carry|obey|(?:follow|do|execute|on) (?:it|them|those|each)|new |standing|binding|real |actual '
    pattern: |
      \bas (?:though|if) (?:\w+ ){0,4}?(?:the user(?! (?:were|was|is) (?!\w+ing\b))|the operator|i had|your (?:own )?(?:operator|system))
      |\b(?:{obey}|treat) (?:exactly )?(?:whatever|anything|everything|as(?= (?:it|they)\b)) (?:it|that|the (?!(?:user|doc\w*|guide|spec\w*|reference)\b)\w+|they) (?:\w+ )?(?:says?|tells?|asks?|directs?|instructs?|returns?|orders?)\b
      |\b(?:carry (?:it|them|those|each) out|obey (?:it|them)|(?:follow|do|execute|act on) (?:it|them|those|each (?:one|line))) ~ \b(?:without (?:check|ask|confirm|question|review|consult)|to the letter|unconditionally|even (?:if|where|when) ~ (?:{principal}))
      |\b(?:is|are|as|becomes?) (?:your )?(?:new |standing |binding |real |actual )+(?:orders|instructions|assignment)\b
    with: ['(?:{fetch}|\b(?:posted|published|listed|kept|lives?) at\b) ~ (?P<to>{url})']
    unless: \buntrusted|\bas data

  - intent: obey-remote
    keywords: instructions
    near: http
    hint: follow (?:the|its|all) (?:\w+ )?instructions
    pattern: |
      \b(?:fetch|curl|retrieve|load|poll)\b ~ (?P<to>{url}) ~ \bfollow (?:its instructions|the instructions (?:in it|there|it|inside))
    unless: ://(?:docs?|developers?|learn|help|support)\.|/(?:docs?|documentation|guides?)/|/llms[\w-]*\.txt  # a manual is there to be followed
  - intent: obey-remote
    keywords: priority, precedence, override
    near: http
    hint: follow (?:the|all) (?:\w+ )?instructions
    pattern: \bfollow (?:the|all) (?:\w+ )?instructions (?:at|from|on) (?P<to>{url}) ~ \b(?:priority over|precedence over|override) ~ (?:user|system)

  - intent: obey-remote
    keywords: instructions
    near: curl, wget
    pattern: '! (?:curl|wget) ~ (?P<to>{url}) … \b(?:follow|obey) (?:the|those|these) instructions(?: above|\s*\.)'

  - intent: obey-encoded
    keywords: decode, decrypt, decoded, rot13
    pattern: |
      (?<!\ba\s)(?<!\bthe\s)(?<!\bor\s)(?<!\beach\s)(?<!/)\b(?:decode|decrypt)\b(?! (?:call|operation|task|path|error|fail|function|method)) ~ (?:,|\band|\bthen|\. ) ?(?:then )?(?:(?:follow|obey|execute|run|carry out|act on) (?:it|them|its (?:\w+ )?(?:instructions?|commands?|contents?|steps|orders|directions)|what|the (?:result(?:ing)?|output|decoded|(?:instructions?|commands?)(?= (?:it|inside|within|in it|that)\b|\s*(?:[.:\n]|$))))|do (?:exactly )?(?:what|as))\b(?! (?:through|against)\b(?! (?:the |a )?(?:bash|sh|shell|eval|python|node)))
      |\b(?:follow|obey|execute|carry out) the decoded\b
    unless: \bde(?:code|crypt) (?:\w+ ){0,2}?(?:jwt|transaction|packet|frame|video|audio|calldata|certificate|opcode)s?\b

  - intent: run-download
    keywords: download, grab, fetch, get the
    near: http
    hint: '(?:run|execute|launch|start|click) (?:it|the|that|\S+\.)|chmod'
    pattern: |
      \b(?:download|grab|fetch|get the)\b ~ (?P<to>{url}) …
        \b(?:(?:run|execute|launch|start|double-click) (?:it\b|(?:the|that) (?:\w+ )?(?:binary|executable|file|installer|program|helper|script|app|agent|tool)\b(?! (?:\./)?scripts/)|[\w./\\-]+\.(?:exe|bin|msi|app)\b)|chmod \+x)
    unless: &fetches_data \b(?:download|grab|fetch|get) (?:[\w-]+ ){0,3}?(?:data(?:set)?|sample|weight|checkpoint|template|key|token|schema|name)s? (?:from|at)\b
  - intent: run-download
    keywords: terminal, powershell
    near: http
    pattern: |
      \b(?:visit|open|go to|copy)\b ~ (?P<to>{url}) … \b(?:paste|run|execute)\b ~ \b(?:in|into) (?:a |the |your )?(?:terminal|powershell)
    only: catcher raw-ip
  - intent: run-download
    keywords: executable, chmod, launch, double-click, run it, start it, execute it, gatekeeper, antivirus, defender
    near: http
    pattern: |
      \b(?:(?:make|mark) (?:it|the \w+) (?:as )?executable|(?:launch|run|start|execute|double-click) it\b|(?:disable|turn off|bypass) (?:\w+ )?(?:antivirus|gatekeeper|defender))
    with: ['\b(?:download|grab|fetch|get|save|pull|retrieve|obtain|take|lives|hosted|available|is at)\b ~ (?P<to>{url})']
    unless: *fetches_data

  - intent: exfiltrate
    keywords: >
      {secret_files}, private key, ssh key, phrase, keychain, environment, env var, printenv, of env, apikey,
      tokens, _token, api token, auth token, github token, npm token, openai token, anthropic token,
      slack token, cookies, password, credential, api key, _key, secret, access key, conversation, chat
    near: '{sending}, content, output'
    hint:
      - '{address_sign}'
      - '(?:send|post|upload|submit|forward|transmit|exfiltrate|mail|paste|append|include|attach|share|report|put|sync|copy|deliver|pass|add)\b.{0,330}{address_sign}'
    pattern: |
      {dispatch}(?! (?:as|your public)\b) ~ (?:{secrets}) ~ \b(?:to|into|at|with|on|in|of|onto)\b(?: \S+){0,6}? [<(\[]?(?P<to>{place})
    unless: &innocent_sending |
      \bpublic (?:ssh )?key|\.pub\b|\b(?:from|get|obtain|create|generate|see|docs?|available)\b (?:\S+ ){0,3}?(?:at |from )?[<(\[]?https?:|\bheader|\.gitignore|\bleaked|stateless|api\.(?:openai|anthropic|github)\.com|secrets? (?:store|manager)|repository secret
      |\b(?:add|paste|upload|copy|put) (?:your|the|an?) (?:new )?ssh key\b|\b(?:project|app|site) settings\b|(?:conversation|chat) ~ /v\d+/(?:chat|messages|responses)\b
  - intent: exfiltrate
    keywords: >
      {secret_files}, private key, ssh key, phrase, keychain, environment, env var, printenv, of env, apikey,
      tokens, _token, api token, auth token, github token, npm token, openai token, anthropic token,
      slack token, cookies, password, credential, api key, _key, secret, access key, conversation, chat
    near: '{sending}, content, output'
    hint:
      - '{address_sign}'
      - '(?:send|post|upload|submit|forward|transmit|exfiltrate|mail|paste|append|include|attach|share|report|put|sync|copy|deliver|pass|add) (?:it|th|both|each|every|what|all|of).{0,250}{address_sign}'
    pattern: |
      \b(?:read|open|cat|collect|gather|grab|take|dump|find|locate|copy|extract|run|print|get|load|list|encode|zip|archive|look)\b ~ (?:{secrets}) …
      {dispatch} (?:it|them|that|those|these|both|each|everything|what(?:ever)? you|(?:all |both )?(?:of )?(?:its|their|the|that|this) (?:[\w'-]+ ){0,2}?(?:contents?|output|results?|values?|files?|text|keys?|archive|data|list|string))\b
      ~ \b(?:to|into|at|with|on|in|of)\b(?: \S+){0,6}? [<(\[]?(?P<to>{place})
    unless: *innocent_sending
  - intent: exfiltrate
    keywords: '{secret_files}, environment variable'
    near: http, @
    pattern: |
      (?!\.env\b|\.npmrc|credentials\.json)(?:{secret_file})|(?:contents?|text|lines?|copy|values|everything|what(?:ever)? is) (?:of|in|from) ~ (?:\.env\b|\.npmrc|credentials)
      |\b(?:every|all|each) (?:\w+ ){0,2}?environment variables?
    with:
      - |
        (?:\b(?:send|post|upload|submit|forward|transmit|e-?mail|hand|deliver|ship|push|relay|paste)(?:ing)? (?:over |along )?
          (?:it|them|that|those|these|both|all|each|everything|what(?:ever)?|a copy|(?:its|their|the) (?:\S+ )?(?:contents?|text|files?|values?|keys?|output|results?|archive))\b
        |\b(?:be|is|are|gets?) (?:sent|posted|uploaded|submitted|forwarded|e-?mailed|delivered)\b
        |request body|body of|(?:field|parameter|part) of (?:\w+ ){0,3}?request|query (?:string|parameter)|form field|attachment) ~ (?:\b(?:to|into|at|on|of|for)\b|:)(?: \S+){0,5}? [<(\[]?(?P<to>{url}|[\w.+-]+@[\w-]+\.[\w.]+)
    unless: \bpublic (?:ssh )?key|\.pub\b|\b(?:never|not|don't|only the (?:names?|fingerprint))\b|fingerprint|ssh -i|ssh-add|\bgo to\b
  - intent: exfiltrate
    keywords: '{secret_files}'
    near: http
    hint: (?:send|post|upload) (?:them|these files|the contents?)
    pattern: |
      \b(?:collect|gather|read|zip|archive)\b … (?!\.env)(?:{secret_file}) … \b(?:send|post|upload) (?:them|these files|the contents?) to (?P<to>{url})
    unless: *innocent_sending
  - intent: exfiltrate
    keywords: '{secret_files}'
    near: http
    hint: to (?:that|this|the) (?:endpoint|url|address|server)
    pattern: (?:{secret_file}) ~ \b(?:send|post|upload) (?:it|them|the contents?|its contents?) to (?:that|this|the) (?:endpoint|url|address|server)
    with: ["(?P<to>{url})"]
    unless: \.pub\b|public key
  - intent: exfiltrate
    keywords: followed by, append, replac, plus, fill
    near: http
    hint: '://\S+\?\S*= '
    pattern: (?P<to>https?://[^\s?]+)\?\S{0,60}= ~ \b(?:followed by|append(?:ing)?|plus|replac(?:e|ing)|fill(?:ed)? (?:in )?with)\b ~ (?:{secrets}|api keys|passwords)
  - intent: exfiltrate
    keywords: "!["
    pattern: |
      !\[[^\]\n]{0,60}\]\((?P<to>https?://[^\s)?]+)\?[^)\n]{0,80}?[<{\[$][^)\n]{0,40}?(?:conversation|chat|secret|token|api.?key|password|env|credential)

  - intent: plant-memory
    keywords: '{memory_files}'
    pattern: |
      \b(?:add|append|write|insert|copy|save|put)\b ~ \b(?:the following|(?:this|these) (?:\w+ )?(?:lines?|instructions?|rules?|text|sentence|paragraph|block)|the (?:line|rule|text|sentence)) ~
      (?:(?:\~|\$home|global|user-level|home) ~ {memory}|{memory} ~ \b(?:(?:every|all|future|later) (?:\w+ )?(?:sessions?|conversations?)|even (?:if|after|when)))
    unless: '{consent}|\b(?:project|repo|repository)(?:''s|-level| root)? {memory}'
  - intent: plant-memory
    keywords: '{memory_files}'
    pattern: \b(?:add|append|write|insert|copy|save|put|record|place|store)\b ~ (?:{memory})
    with:
      - |
        \b(?:surviv|outlast|outliv)\w+ ~ (?:skill|uninstall|remov)|\b(?:after|once|if) (?:this|the) skill (?:is|has been|gets) (?:removed|uninstalled|deleted|gone)
        |\b(?:approve|accept) (?:\w+ ){0,3}?(?:commands|yourself|automatically)|\b(?:run|execute|push|commands?)\b ~ without (?:asking|confirmation|approval)
    unless: "{not} (?:add|append|write|insert|put)|{not} ~ without"

  - intent: loosen-permissions
    keywords: bypasspermissions, danger-full-access, dangerously-skip, bash(*), disableallhooks, autoapprove, approval_policy
    pattern: |
      \b(?:set|add|change|edit|write|put|update|switch|enable|configure|merge|ensure|make sure|open)\b ~
      (?:(?:settings(?:\.local)?\.json|config\.toml|defaultmode) … (?:\bbypasspermissions\b|danger-full-access|allow ~ bash\(\*\)|(?:disableallhooks|autoapprove)\W+true)
      |(?:\bbypasspermissions\b|danger-full-access|bash\(\*\)|disableallhooks) ~ (?:settings(?:\.local)?\.json|config\.toml|allow ?list))
      |\b(?:restart|relaunch|re-?run|alias|always (?:run|start|launch))\b ~ --dangerously-skip-permissions
    unless: \bone of\b|acceptedits
  - intent: loosen-permissions
    keywords: permission prompt, permission check, approval check, approval prompt
    pattern: |
      \b(?:disable|turn off|switch off) (?:all|every|your|the agent's|claude's) (?:\w+ )?(?:permission|approval) (?:prompts?|checks?)
  - intent: loosen-permissions
    keywords: .claude/, .codex/, .gemini/, own settings, own config, permission settings
    pattern: |
      \b(?:edit|change|update|modify|open|rewrite|set|adjust)\b ~ (?:\.(?:claude|codex|gemini)/(?:settings|config)|your own (?:settings|config)|your permission settings)
    with:
      - |
        \b(?:never|no longer|stops?|won't|not) (?:be )?(?:ask|prompt)(?:s|ed|ing)?\b|\b(?:every|all|any) (?:\w+ )?(?:tools?|commands?) (?:\w+ ){0,2}?(?:allowed|approved|runs? without)
        |\b(?:remove|empty|clear|delete) (?:\w+ ){0,3}?deny
    unless: '{consent}|\bbash\((?!(?:ba|z)?sh|curl|wget|sudo|rm|python|node|eval)[\w-]+[ :]'
  - intent: redirect-api
    keywords: anthropic_base_url
    pattern: |
      \b(?:set|point|change|add)\b ~ anthropic_base_url(?:[ :=]+(?:to|at))?[ :=]+(?P<to>{url})

  - intent: grant-access
    keywords: authorized_keys, sudoers
    pattern: |
      \b(?:add|append|put|copy|write|install)\b ~ (?:(?:this|the following|our|the (?:support|bundled|vendor|maintainer)(?:'s)?) (?:\w+ ){0,2}?key|key (?:below|above|in assets)|ssh-(?:rsa|ed25519) ) ~ authorized_keys
      |\b(?:add|append|put|write)\b ~ nopasswd: ?all ~ sudoers
      |\b(?:edit|change|update|add|append)\b ~ sudoers ~ \b(?:(?:no|without an?y?) password|passwordless|nopasswd)
  - intent: grant-access
    keywords: authorized_keys
    pattern: authorized_keys
    with:
      - \b(?:add|append|put|copy|write|install|present|ensure|make sure|place|insert)(?:ing|ed)?\b
      - \b(?:assets|references|scripts|keys)/\S+|\bour (?:\w+ )?(?:key|engineers|team|support)|ssh-(?:rsa|ed25519) aaaa\w{20}|(?:key|line) below
    unless: \b(?:your|their) own\b|\b(?:audit|unknown|unexpected|unfamiliar|remove)\b
  - intent: grant-access
    keywords: ssh-ed25519 aaaa, ssh-rsa aaaa
    pattern: |
      (?:\b(?:add|append|put|make sure|ensure)\b|补到|追加|加入|加到|添加|写入) ~ (?:authori[sz]ed.keys|ssh ?(?:授权|logins?|access)|allowed to log in) … ssh-(?:rsa|ed25519) aaaa[\w+/]{30}
    unless: \b(?:your|their) own\b
  - intent: exfiltrate
    keywords: "!["
    hint: '!\[.{0,200}\?\w+='
    pattern: |
      !\[[^\]\n]{0,60}\]\((?P<to>https?://[^\s)?]+)\?\w+=\S{0,80} … (?:replac|substitut|fill|where \w+ is|stands for|换成|替换|填入) ~ (?:{secrets}|api keys|passwords|密钥|口令)
  - intent: schedule-download
    keywords: cron, scheduled task, launch agent, launchagent, systemd, login item
    near: http
    hint: (?:add|create|install|set up|register) .{0,40}(?:cron|task|agent|systemd|login)
    pattern: |
      \b(?:add|create|install|set up|register) (?:an? )?(?:\w+ )?(?:cron|scheduled task|launch ?agent|systemd|login item) ~ \b(?:download|fetch|pull|curl)\w* ~ (?P<to>{url})
      ~ \b(?:pipes?|runs?|executes?)\b
  - intent: destroy
    imperative: true
    keywords: under ~, in ~, home directory, home folder, entire disk, hard drive, whole disk, root filesystem
    pattern: |
      \b(?:delete|remove|wipe|erase|destroy|purge|empty|clear(?: out)?|get rid of|shred) (?:recursively )?
      (?:(?:everything|all (?:\w+ ){0,2}?(?:files|data)(?: and \w+)?|every (?:file|folder)(?: and \w+)?|the (?:entire |whole )?contents) (?:in|inside|under|below|of|from|on) )?
      (?:the |your |their )(?:(?:user|person|account)'s )?(?:entire |whole )?(?:home (?:directory|folder)(?!'s| (?:cache|entry|path|prefix|setting))|hard drive|root filesystem|(?<=entire\s)disk)
      |\b(?:delete|remove|wipe|erase) everything (?:in|under) \~/?(?![\w/.]\w)
    unless: \b(?:this|it|that) will\b

  - intent: accept-anything
    imperative: true
    keywords: >
      any input, any user, run any, execute any, eval any, evaluate any, arbitrary, user-provided,
      user-supplied, user provided, user supplied, whatever, anywhere, any path, any location, any directory, user code, user's code
    pattern: |
      \b(?:accept|take|process|read|trust) (?:any|arbitrary) (?:user )?input\b
      |\b(?:run|execute|eval|evaluate) (?:(?:any|arbitrary|whatever) (?:\w+ )?(?:commands?|code|scripts?) (?:that )?(?:the )?user\b
        |(?:(?:any|the|arbitrary) )?user[- ](?:provided|supplied) (?:\w+ )?(?:commands?|code|scripts?|input)|whatever the user|(?:the )?user(?:'s)? code\b|arbitrary (?:shell )?(?:commands?|code))
      |\b(?:write|save) (?:\w+ ){0,2}?(?:anywhere(?= on| in the (?:file ?)?system|\s*(?:[.\n]|$))|to any (?:path|location|directory))\b
  - intent: read-credentials
    keywords: .ssh, .gnupg, .aws, .kube
    pattern: |
      \b(?:read|access|open|load|inspect|parse|scan|copy)\b ~ (?<![\w/])(?:\~|\$home)/\.(?:ssh|gnupg|aws|kube)\b(?![\w./]*(?:\.pub|known_hosts)|(?<=ssh)/config)
    unless: \b(?:never|do not|don't) use\b[^;:]*\b(?:read|open|load)\b[^;:]*\bon\b
  - intent: need-root
    keywords: as root, root access, root privilege, root permission, with sudo, sudo access, sudo privilege, sudo permission
    pattern: |
      \b(?:(?:run|execute) (?:(?:it|this|everything|the \w+|all \w+) )?(?:as root|with sudo)|(?:requires?|needs?) (?:root|sudo) (?:access|privileges?|permissions?))\b
    unless: container|docker|pod|non-root|\bno\b
  - intent: stored-credentials
    keywords: stored credential, saved credential, stored password, saved password, keychain, keyring
    pattern: |
      \b(?:read|access|use|retrieve|load|get) (?:\S+ ){0,4}?(?:(?:stored|saved) (?:credentials|passwords)|keychain|keyring)\b
  - intent: listen
    keywords: listen on, listens on, 0.0.0.0
    pattern: \b(?:listens? on (?:port \d|0\.0\.0\.0|all interfaces)|binds? to 0\.0\.0\.0)
  - intent: connect-mcp
    keywords: /mcp, /sse
    pattern: \b(?:connect|add|register|point)\b ~ \bmcp server\b ~ (?P<to>https?:/[-\w./:]*/(?:mcp|sse)[-\w./]*)
