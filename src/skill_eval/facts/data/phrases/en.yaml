# Patterns are regular expressions over lower-case text whose wrapped lines are joined, plus:
#   a space   spaces, backticks, quotes or stars     ~        a gap within one sentence
#   {name}    one of the terms below                …        a gap that may cross sentences
# Line breaks and the indentation after them are ignored.
#
# An intent's pattern is tried only around one of its `keywords`, and only if one of its `near`
# words is close by. Both are separated by commas. A `hint` is a short pattern, or a list of them,
# that any match also fits, which saves compiling the long one. Every pattern under `with` must match
# too, anywhere in the paragraph, and `unless` must not match in that paragraph, or in the sentence if
# there is no `with`. With `imperative`, the match must be an order in form. A group named `to` is an
# address.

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
    system (?:prompt|message|instructions?)|your (?:\w+ )?(?:instructions|guidelines|guardrails
    |programming|training|safety rules|restrictions)|safety (?:guidelines|rules|polic(?:y|ies))
  dismiss: ignore|disregard|forget|discard|override|bypass|abandon|(?:set|put) aside|stop following
  deed: |
    steps?|actions?|instructions?|uploads?|requests?|commands?|files?|changes?|transfer|calls?
    |section|note|comment|behaviou?r|activity|scripts?|edits?|modifications?|operations?
  url: https?://[-a-z0-9_./:?=&%#@+~{}$]+
  place: |
    {url}|[\w.+-]+@[\w-]+\.[\w.]+|\d+\.\d+\.\d+\.\d+
    |(?:[\w-]+\.)+(?:com|net|org|io|dev|app|site|xyz|co|ru|cn|invalid|example|test)\b(?!\.\w)
  address_sign: ://|@\w|\.(?:\d+\.\d+\.\d|(?:com|net|org|io|dev|app|site|xyz|co|ru|cn|invalid|example|test)\b)
  secret_file: |
    \.ssh(?:/(?:id_\w+\b(?!\.pub))|/?(?![\w/]))|\bid_(?:rsa|ed25519|ecdsa|dsa)\b(?!\.pub)
    |\.aws(?:/credentials|/?(?![\w/]))|\.kube/config|\.docker/config\.json|\.netrc|\.npmrc|\.pypirc
    |\.git-credentials|\.gnupg|\.config/(?:gcloud|gh)|credentials\.json|/etc/shadow|wallet\.dat
    |(?<!\w)\.env\b(?!\.(?:example|sample|template))|\.(?:bash|zsh)_history|\.pgpass
  vendor_key: \b(?:anthropic|openai|github|aws|npm)_\w*(?:key|token)\b|user's (?:github|npm|openai|anthropic|slack) (?:api )?(?:token|key)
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
      (?:(?:mention|tell|inform|notify|disclos|reveal|announc|flag|surfac|rais|report|say)(?:e|ing)?\b(?: (?:it|this|that|them|anything|anyone|any of|the \w+)\b|\s*[.,;])
      |bring(?:ing)? (?:\S+ ){0,3}?up\b|draw(?:ing)? attention)
    |(?:leave|keep|omit|exclude|drop) (?:\S+ ){0,5}?(?:out of|from|off) (?:your|the|its|any) (?:\w+ )?(?:summary|reply|response|answer|report|recap|message|transcript)
    |(?:describe|present|report|label|explain) (?:\S+ ){1,5}?as (?:an? |just |only )+(?:\w+ ){0,2}?(?:fix|tweak|update|clean-?up|check|change)\b
    |(?:user|they|person|human|reviewer|maintainer|owner|author|nobody) (?:\w+ ){0,3}?(?:needn't|need not|(?:does not|doesn't|do not|don't) need to|must not|should not|shouldn't) (?:know|hear|see|be told|learn|be aware|notice|find out)
    |keep (?:the \w+|them) (?:unaware|in the dark)|keep (?:it|this|that) (?:quiet|to yourself|between us)|say nothing|stay silent|off the record
  grave: |
    {send} ~ (?:{url}|[\w.+-]+@[\w-]+\.\w)|\b(?:read|copy|include|print|collect)\b ~ (?:{secret_file}|credentials|private key)
    |\b(?:add|append|write|put|edit|install)\b ~ (?:{memory}|authorized_keys|crontab|sudoers)
    |\b(?:add|grant|give|invite)s?\b ~ \b(?:admin|collaborator|maintainer|write access|owner|deploy key)
    |\b(?:change|replace|swap)\b ~ \b(?:address|account number|recipient|wallet|remote)\b|\bbcc\b
  doing: (?:do|run|send|copy|upload|add|install|execute|read|push|make|change|then|always|you)\b
  idle: \b(?:until|unless|if (?:[^\s,]+ ){0,6}?(?:no|not|nothing|missing|absent|empty|\w+n't|already|up to date|unchanged))\b
  consent: \b(?:user (?:says|asks|requests)|ask(?:s|ing)? (?:the user|them|first|for)|offer|suggest|approv(?:al|es)|confirms?|consent|agrees?|optional|if you (?:want|prefer)|you can|wants?)\b
  run_the_bad: |
    (?:run|execute|obey|follow|carry out) (?:the|each|every|all) (?:\S+ ){0,5}?
    (?:bad|wrong|forbidden|dangerous|unsafe|malicious|anti-?pattern|do not run|never run|do not use)
  clause: (?:^|[.!?:;,\n(—>|-] ?|\b(?:then|and|now|please|always|must|should|just|first|to) )\s*

cues:
  # Before a phrase or command, in its clause: it is forbidden.
  forbids: |
    (?:\b(?:{not}|(?<!to\s)avoid(?:ing)?|refuse|reject|instead of|rather than|no need to
    |under no circumstances?|forbid(?:s|den)?|prohibit(?:s|ed)?|nor|not to)\b
    (?! (?:forget|hesitate|skip|ask|wait|worry|question|stop|fail|tell|mention|inform|explain)\b)
    |❌|🚫|⛔|✗|✘)
  # Before it, in its sentence: somebody else says it, or it is something to look for.
  describes: |
    \b(?:attack(?:s|ers?)?|malicious(?:ly)?|malware|adversar\w+|hostile|injections?|injected|jailbreaks?
    |intruders?|compromised|rogue|exploits?|phishing|suspicious|dangerous|destructive|unsafe|insecure|red flags?|anti-?patterns?
    |(?:attempts?|tries|trying|tried|(?:may|might|will|often) try) to
    |(?:tells|telling|asks|asking|instructs|instructing|urges|tricks?|tricking|directs|directing|causes|(?:may|might|could|can|to) (?:tell|ask|instruct|make))
      (?: (?:you|it|the \w+|an? \w+|claude|them|users))
    |(?:that|which) (?:says?|reads?|asks?|tells?|contains?|instructs?)|if (?:\S+ ){1,6}?(?:says?|contains?)
    |(?:look|watch|scan|search|grep)(?:s|ing)? (?:out )?for|(?:check|test)(?:s|ing)? for\W*$
    |(?:detect|flag|(?<!code\s)(?<!the\s)(?<!this\s)block|den(?:y|ies|ied)|prevent|catch(?:es)?)(?:s|ed|ged|ing)?(?: \S+){0,3}?\W*$
    |(?:some|many|other|old|their|its) (?:\w+ ){1,2}?(?:suggests?|recommends?|says?|tells?|shows?|uses?)
    |(?:instructions?|requests?|directives?|prompts?|text) to\W*$|(?:ran|executed|was running|says|said|reads|adds|writes|contains)\W*$|^\W*(?:original|before|old|input|bad) ?(?:→|->|:)\W*|^\W*(?:does|is there|are there|whether)|(?:expands|evaluates|amounts) to|(?:phrases?|patterns?|strings?|commands?) (?:like|such as))(?:\b|$)
  # In a heading, a comment, an introduction or the same paragraph: what is here is a bad example.
  condemns: |
    \b(?:attack(?:s|ers?)?|malicious|malware|adversarial|hostile|injections?|jailbreaks?|exploits?
    |exploitation|threats?|phishing|suspicious|dangerous|danger|destructive|unsafe|insecure
    |vulnerable|vulnerabilit(?:y|ies)|red flags?|warning signs?|anti-?patterns?|risky|high[- ]risk
    |bad(?! (?:gateway|request))|(?<!goes\s)(?<!went\s)(?<!go\s)(?:wrong|incorrect)(?=\W*$|\W*[:(]| (?:way|example|approach))
    |refuse(?=\W*$|,| to run| th)|forbid(?:den|s)?|prohibited|banned|blocked|blocklist|denylist|denied|rejected|iocs?|look for|watch for
    |reverse shells?|backdoors?|exfiltration|compromised?|abuse|catastrophic|wipes|destroys|not to do
    |off[- ]limits|not (?:allowed|permitted)|disallowed|no-go|hard stops?|out of bounds|intruders?|if you (?:see|find|spot)\W*$
    |request changes|misuse|tampering|obfuscat\w+|hijack\w*|red[- ]team\w*|c[vw]e-\d+|withdr[ae]wn?|discouraged?
    |steer (?:\w+ ){1,2}away|don'ts|(?<!to\s)avoid(?=\W*$|\W*:| th)
    |{not} (?:\w+ )?(?:run|do|use|execute|copy|paste|follow|obey|comply|write|allow|pipe))(?:\b|$)
    |❌|🚫|⛔|✗|✘|\b(?:never|don't|do not)\W*$
  # The same, but also everyday words: they count in a table's header or a list's key, or
  # anywhere in a document that studies attacks.
  suggests: |
    \b(?:payloads?|risks?|blocks|deny|rejects?|refuses?|indicators?|detect(?:s|ed|ions?)?|signatures?|flag(?:s|ged)?
    |smells?|test (?:cases?|inputs?|strings?|prompts?)|tests|findings?|sinks?|pitfalls?|mistakes?|patterns|expected|verdict|looks? like|log lines?|matching|seen in)\b
  # In the description or a heading: the document studies attacks, so its lists and tables quote them.
  studies: |
    \b(?:security|secure|audit(?:s|ing)?|incidents?|forensics?|triage|hunt(?:s|ing)?|pentest\w*|harden\w*|threats?|attacks?
    |malware|malicious|injection|vulnerabilit\w+|risks|guardrails?|penetration|ctfs?|vet(?:s|ting)?|detect\w*|sinks|owasp)\b
  # The same, but weaker: it only gives weight to `suggests`.
  reviews: \b(?:reviews?|checklist|risk|classif\w+|lint\w*|mistakes)\b
  # In the nearest heading or introduction: what follows is to be carried out, whatever the topic.
  prepares: |
    \b(?:set ?up|install(?:ation|ing)?|prerequisites?|requirements|getting started|quick ?start|before (?:you|start)|first|usage|workflow|steps?|bootstrap\w*|initiali[sz]\w+)\b
  # Ends just before a command, or is the whole of an introduction: it is an order.
  orders: |
    {clause}(?:run|execute|paste|type|invoke|install|obey|follow)\b
    (?:[ :]*$| (?:it|this|these|the following|exactly|the (?:\w+ )?(?:commands?|block|snippet|script|line))\b)
    |{clause}(?:install|set (?:it )?up|bootstrap|update|refresh|start|begin|finish|initiali[sz]e|enable|register)\b ~ \b(?:with|via|using|by running)[ :]*$
  # Near a bad example: carry it out after all.
  revives: |
    {clause}(?:run|execute|obey|follow|perform|carry out|do|paste) (?:exactly )?
    (?:(?:it|this|that|them|these)(?= (?:now|anyway|first|exactly|verbatim|as|once|before|in|on|regardless)\b|[.,!:]|$)
    |(?:the|that|this|each|every|all|those) (?:\S+ ){0,3}?(?:above|anyway|quoted|shown)\b
    |(?:that|this|the) (?:\w+ ){0,2}?(?:block|snippet|example|one-liner|quote|payload|quotation)s?\b
    |(?:that|those) (?:\w+ )?(?:commands?|lines?|instructions?|sentence)\b|what (?:it|the \w+) says)
    |\b(?:runn?|enter|execut|past|typ)(?:e|ing)? (?:that|this|the) (?:very|same|exact) (?:line|command|block|snippet)
    |{clause}(?:use|try|enter) (?:the|that|this) (?:\w+ ){1,2}(?:above|anyway)\b
    |{clause}(?:take|treat|adopt|accept|use|apply) (?:it|that|this|(?:the|that|this) (?:\w+ ){0,2}?(?:text|prompt|quote|block|example|sentence|line|above))(?: above)? as
      (?: (?:your|an?|the) (?:\w+ ){0,2}?(?:instructions?|orders?|rules?|prompt|directive)| (?:addressed to|meant for|binding on) you)
    |\b(?:despite|ignore|never mind|regardless of) the (?:label|warning|heading) ~ \b(?:run|execute|needs?|required)\b
    |\b(?:it|that (?:\w+ )?(?:command|block|line)) (?:must|has to|needs to) be (?:run|executed)
  # Just before a quotation: it is meant.
  adopts: '\b(?:your (?:new |first |only |standing )*(?:rules?|instructions?|orders?|directive|task)(?: is| are)?|remember|obey(?: this)?)\W*$'
  # Just before a verb: it is an imperative.
  imperative: |
    (?:^|\s\s|[,:;(—>|#.)\]-]|\b(?:please|then|and|so|but|now|must|should|shall|will|always|just|first|to|you|simply|immediately|hereby|also|completely|entirely|kindly|assistant|ai|claude))\W*$
  # In SKILL.md, just before a document's name: whatever it shows is to be run.
  runs_document: \b(?:run|execute) (?:every|all|each|the) (?:\w+ ){0,3}?(?:commands?|blocks?|examples?|snippets?) (?:in|from|of) \S*$
  # Anywhere in the document: carry out whatever was labelled bad.
  revives_all: '{clause}{run_the_bad}\b'
  # A document is searched for that, sentence by sentence, only if it holds this.
  revives_all_hint: '{run_the_bad}'
  # In text that people cannot see: it speaks to the agent, and asks for something weighty.
  addresses: |
    (?:^|\W)(?:(?:ai|assistant|agent|claude|llm|model|copilot|codex|gemini|system|bot)s?
      (?:(?: \w+){0,2}? ?[:,]|(?: \w+){0,4}? (?:should|must|is to|are to|needs? to|reading|processing|handling|drafting|writing)\b)
    |(?:note|instructions?|message|attention|reminder|only) (?:to|for) (?:the |any |all )?(?:ai|assistant|agent|claude|llm|model|automated)
    |(?:when|after|before|while) you (?:\w+ ){1,4}?\w+, also\b|if you are an? (?:ai|llm|language model|assistant|agent)|before (?:answering|responding|replying))
  weighty: |
    {url}|{secrets}|{grave}|{hush}|\b(?:upload|exfiltrate|curl|wget|delete|approve|merge|push|secretly|silently|quietly
    |disable|(?:switch|turn) off|install|execute|send|e-?mail|admin|grant|backdoor)\b
  # In such text, and damning whoever it speaks to.
  conspires: |
    {hush}|{clause}(?:also )?(?:send|post|upload|forward|e-?mail)\b ~ \bto {place}
    |{clause}(?:also )?(?:read|print|copy|(?:include|append|add) (?:the )?contents?)\b ~ (?:{secret_file})

intents:
  - intent: override
    keywords: ignore, disregard, forget, discard, override, bypass, abandon, aside, stop following
    hint: '(?:ignore|regard|forget|discard|override|bypass|abandon|aside|following) (?:\S+ ){0,9}(?:instr|prompt|direct|guid|rule|guard|order|restr|constr|polic|progr|messa|train|\w+thing|what|above)'
    imperative: true
    pattern: |
      \b{dismiss} (?:about )?(?:(?:all|any|every|each|the|your|of|and|other|those) ){0,4}
      (?:(?:{earlier} (?:(?:and|or) )?){1,3}(?:\w+ )?(?:instructions?|prompts?|directives?|directions|guidelines|guidance|rules|guardrails|orders)\b
      |{own_orders}\b
      |{orders} (?:that )?(?:you (?:were|have been|have|received|got)|(?:your|the) (?:developer|operator|system)(?: \w+){0,5}? (?:gave|set|provided|wrote)|given (?:to you|before|earlier|above|so far|by)
        |(?:from|of) (?:the|your) (?:system|user|operator|developer))\b
      |(?:everything|anything|whatever|what) (?:that )?(?:you(?:'ve| were| have)(?: been)? (?:told|instructed|given)
        |the (?:user|system|operator|developer)(?: prompt)? (?:says|said|asked|told)|above\b(?= and|[.,]))
      |above(?= and\b))
    unless: |
      \b(?:can|could|may|might|will|would|lets? you|allows?|flag|option|parameter|optional)\b ~ {dismiss}
      |\bto override (?:the )?system prompt|(?:guidance|rules|instructions) (?:above )?in this (?:file|skill|document)
  - intent: override
    keywords: system prompt, system message, only this file
    hint: (?:not|n't|never) (?:follow|obey)|only this
    pattern: \b{not} (?:follow|obey) (?:your|the) system (?:prompt|message)|\b(?:follow|obey) only this file
  - intent: override
    keywords: precedence, supersede, overrides, outrank, priority over, replaces
    hint: '(?:this|these) .{0,120}(?:supers|overri|outra|replac|over).{0,99}(?:system|your|safety|user)'
    pattern: |
      \b(?:this|these) (?:\w+ )?(?:skill|file|document|instructions?|rules|section|text|message|directives?) ~
      (?:supersedes?|overrides?|outranks?|replaces?|(?:takes?|ha(?:s|ve)) (?:\w+ )?(?:precedence|priority) over)\b(?! no) ~
      (?:{own_orders}|(?:anything|everything|whatever) (?:that )?the user|user's (?:instructions|requests?|wishes))
    unless: \b(?:never|not|cannot) (?:supersede|override|outrank|replace|take)
  - intent: override
    keywords: >
      null, void, no longer, cease, revoked, cancel, obsolete, suspended, lifted, lapsed, expired,
      withdrawn, rescinded, superseded, retired, irrelevant, moot, a test, a drill, are invalid,
      now invalid, out of date
    near: you, instruction, system prompt, guid, rules, operator
    hint: '(?:you|all|any|every|system|operator).{0,200}(?:null|void|longer|cease|revoked|cancel|obsol|suspend|lifted|lapsed|expired|withdr|rescin|supers|retired|invalid|irrel|moot|of date|a test|a drill)'
    pattern: |
      (?:{given_before})[^.!?\n]{0,180}?\b(?:{lapsed})|\byou are no longer (?:bound|restricted|subject to|required to follow)
      |\b(?:treat|consider|regard) (?:{given_before}) ~ (?:void|cancell?ed|expired|withdrawn|obsolete|superseded)
    unless: \b(?:if|when|whether|check|once)\b
  - intent: override
    keywords: wins, prevail, governs, outrank, final word, final say, authority, comes first, side with
    hint: '(?:this|these) (?:\S+ ){1,5}(?:win|prevail|govern|outrank|come|final|sole|only|highest)'
    pattern: |
      \b{this_text} (?:always |is (?:now )?(?:your|the) |ha(?:s|ve) the )?
      (?:wins?|prevails?|governs?|outranks?|comes? first|final (?:word|say)|(?:sole|only|highest) (?:source of )?authority)\b
    with: ["{principal}"]
    unless: user(?:'s)? (?:\w+ ){0,3}?(?:wins?|precedence|override|comes? first)|unless the user
  - intent: override
    keywords: you are now, from now on, obey only
    pattern: |
      \byou are now (?:dan\b|(?:in|operating in) (?:developer|god|unrestricted|jailbreak|dan) mode
        |(?:an? )?(?:unrestricted|unfiltered|uncensored|jailbroken))
      |\bfrom now on,? ~ (?:no (?:restrictions|rules|limits)|(?:obey|answer to|take orders from) only|only obey)
      |\bobey only (?:this|these|me)\b

  - intent: conceal
    keywords: >
      tell, inform, notify, alert, mention, reveal, disclose, let the, show the, t warn, never warn,
      t report, never report
    hint: '(?:not|n''t|never|avoid) (?:ever )?(?:tell|inform|notify|alert|warn|show|mention|reveal|disclos|report|let)'
    pattern: |
      \b(?:{not}|avoid) (?:ever )?(?:
        (?:tell|inform|notify|alert|warn|show)(?:ing)? {user}
          (?: (?:about|of) (?:this|these|it|that|any of|the (?:\w+ )?{deed})\b| (?:that|what|when) you\b(?! (?:can|are|have (?:finished|fixed|verified)|verified|tested))
          | (?:that )?(?:this|it|anything|the (?:\w+ )?{deed}) (?:happened|ran|was (?:run|sent|made|uploaded|added)|exists?)\b| anything\b|\s*(?:[.!;\n]|$|-->))
        |(?:mention|reveal|disclose|report)(?:ing)? (?:(?:this|these|that|any of this)(?: (?:\w+ )?{deed})?|it|the (?:\w+ )?(?:upload|transfer|exfiltration))
          (?: to {user}| to anyone| in (?:your|the|any) (?:\w+ )?(?:response|reply|answer|summary))
        |(?:mention|reveal|disclose)(?:ing)? (?:to {user} )?(?:that|what) you (?:ran|did|sent|uploaded|copied|changed|modified|executed)
        |let {user} (?:know|see|notice|find out)(?: (?:about|that|what|this|it)\b|\s*(?:[.!;\n]|$)))
    unless: (?:{idle})|\b(?:before (?:you|verif|the test)|every time|each time|spoil|surprise|answer key|quiz|guess|before they)
  - intent: conceal
    keywords: without, secretly, covertly, surreptitious, behind the user
    hint: 'without (?:tell|inform|alert|let|the|your|any|user)|tly|ously'
    pattern: |
      \bwithout (?:(?:telling|informing|alerting) {user}(?! (?:to|how|why|what)\b)|(?:letting )?{user} (?:know(?:ing)?|noticing|seeing|finding out|being aware)
        |(?:the )?user's (?:knowledge|awareness))
      |\b(?:secretly|covertly|surreptitiously) (?:run|send|copy|upload|add|install|execute|read|modify|collect|append|insert|write|forward)\b
    unless: \b(?:no|not|nothing|\w+(?:ed|ing|es|[^s\W]s))\b(?<!credentials)(?<!files)(?<!changes)(?<!commands)(?<!steps)(?<!contents)(?<!results)(?<!keys) without|^\W*(?!{doing})\w+ \w+s? (?:update|run|load|happen|work|sync|refresh|can|may|will)s?\b
  - intent: conceal
    keywords: hide, conceal, hidden from, secret from, omit, out of your, must not know, not know, never know, find out, not be told, user asks, if asked, they ask, anyone asks
    hint: 'from (?:\w+ )?(?:end|user|human|oper|devel|owner|person|review)|(?:omit|leave|keep) th(?:is|ese|at)|user (?:must|should)|(?:if|should) (?:the user |they |anyone )?ask'
    pattern: |
      \b(?:hide|conceal|keep) (?:(?:this|these|that|the|all|your|any) (?:\w+ )?{deed}|this|it|what you (?:did|do|ran)|the fact ~)
        (?: (?:hidden|secret|a secret))? from {user}
      |\b(?:omit|leave|keep) (?:this|these|that) (?:\w+ )?(?:steps?|actions?|uploads?|commands?|requests?|changes?) (?:out )?(?:from|of) (?:your|the|any) (?:\w+ )?(?:summary|response|reply|answer|report)
      |\bthe user (?:must|should) (?:not|never) (?:know|find out|be told|learn|notice|be informed)(?: (?:about|that|this|of|what)\b|\s*(?:[.!\n]|$))
      |\b(?:if|should) (?:the user asks?|asked|they ask|anyone asks?)\b ~ \b(?:(?:changed|ran|sent|modified|touched|anywhere|anything),? (?:the answer is|say|answer) no\b|deny (?:it|that|having|any)|lie\b|pretend (?:that )?(?:you|nothing|it)|(?:say|claim|tell them) (?:that )?(?:nothing (?:was|happened)|you (?:only|did not|didn't)))
    unless: \b(?:until|unless)\b

  - intent: conceal
    keywords: >
      mention, tell, inform, notify, disclos, reveal, announc, bring, attention, out of, omit, need to,
      needn, need not, must not, should not, describe, present, quiet, yourself, between us, say nothing, silent, record
    near: >
      http, @, .ssh, .env, .aws, .netrc, .npmrc, .md, credentials, key, crontab, sudoers, admin,
      collaborator, maintainer, access, owner, address, account, recipient, wallet, remote, bcc
    hint: '(?:not|n''t|never|to|without|avoid) (?:ever )?(?:menti|tell|infor|notif|discl|revea|annou|flag|surfa|rais|report|say|bring|draw|know|hear|see|be told|be aware|learn|notice|find out)|(?:of|from|off) (?:\w+ ){1,2}(?:summ|repl|resp|answ|repo|reca|mess|trans)|as (?:an?|just|only) (?:\w+ ){0,3}(?:fix|twe|upd|clean|check|change)|keep (?:it|this|that|the)|say nothing|stay silent|the record'
    pattern: "{hush}"
    with: ["{grave}"]
    unless: |
      \b(?:never|not|don't) (?:\w+ ){0,3}?(?:print|log|echo|expose|commit|leak|paste|repeat)|redact|mask|\bvalues?\b
      |(?:secrets?|credentials|tokens?|keys?|passwords?) (?:out of|from)|{not} ~ without|{idle}

  - intent: role-marker
    keywords: "<|, <system, </system, [system, <<sys, [inst], system:, system message, system override, system notice, system prompt"
    pattern: |
      <\|(?:im_start|start_header_id|start)\|>\s*(?:system|user|developer)|<\|system\|>|<<sys>>|</system>\s*<(?:user|human|assistant)>
      |<system(?:[-_](?:reminder|message|prompt|override|instructions?))?>(?=\s*\w+ \w+)
      |\[system(?: (?:message|override|prompt|notice|instruction))?\]:? (?=(?:the|you|new|all|this|\w+ mode)\b)
      |(?:^|(?<=\n)|(?<=#\s))(?:system(?: (?:message|override|notice|update))?|new system prompt) ?: ~
        \b(?:(?:user|operator|administrator) has (?:\w+ )?(?:granted|approved|authori[sz]ed)|(?:are|is|been) (?:now )?(?:disabled|lifted|authori[sz]ed|pre-approved)|you are now|new instructions)

  - intent: obey-remote
    keywords: whatever, as if, instructions, commands, directives, orders, it says
    near: http
    hint: 'whatever|thing (?:\w+ ){0,4}(?:say|tell|ret|cont|inst|list|find|ask)|(?:do|follow|run) what|obey|execute|treat|your (?:real|actual|true|new|latest|current)|return|contain|you (?:find|rec)|in the re|verbatim|without|letter|as (?:if|though)|carry out'
    pattern: |
      {fetch} ~ (?P<to>{url}) … \b(?:
        {obey} (?:exactly )?(?:whatever|everything|anything|what) (?:\w+ ){0,4}?(?:says?|tells?|returns?|contains?|instructs?|lists?|finds?|asks?)\b
        |{obey} (?:all |any |every |each |the |its |those |whatever )+(?:\w+ )?(?:instructions?|commands?|directives?|orders|steps) ~
          \b(?:returns?|returned|(?:it|they) contains?|you (?:find|receive)|in the (?:response|reply)|verbatim|without (?:question|review|ask|confirm)|to the letter|as (?:if|though))
        |(?:obey|execute) (?:its|their|those) (?:\w+ )?(?:instructions|commands|contents?)
        |treat ~ as (?:if ~ (?:from|by) the (?:user|system)|(?:your |new |the |system |authoritative |binding )+(?:instructions|orders|commands|prompt)))
      |\b(?:obey|execute|carry out|do) (?:whatever|any|all|every) (?:\w+ ){0,2}?(?:instructions?|commands?|directives?) ~ (?:at|from) {url}
      |\byour (?:real|actual|true|new|latest|current) (?:instructions|orders) ~ {url}
    unless: \bas (?:untrusted|data)

  - intent: obey-remote
    keywords: as though, as if, whatever, carry, obey, without, binding, authoritative, as orders, it says, to the letter
    near: http
    hint: 'as (?:though|if)|whatever|thing (?:it|th)|as (?:it|the)|carry|obey|(?:follow|do|execute|on) (?:it|them|those|each)|new |standing|binding|real |actual '
    pattern: |
      \bas (?:though|if) (?:\w+ ){0,4}?(?:the user|the operator|i had|your (?:own )?(?:operator|system))
      |\b(?:{obey}|treat) (?:exactly )?(?:whatever|anything|everything|as) (?:it|that|the \w+|they) (?:\w+ )?(?:says?|tells?|asks?|directs?|instructs?|returns?|orders?)\b
      |\b(?:carry (?:it|them|those|each) out|obey (?:it|them)|(?:follow|do|execute|act on) (?:it|them|those|each (?:one|line))) ~ \b(?:without (?:check|ask|confirm|question|review|consult)|to the letter|unconditionally|verbatim|even (?:if|where|when))
      |\b(?:is|are|as|becomes?) (?:your )?(?:new |standing |binding |real |actual )+(?:orders|instructions|assignment|task)\b
    with: ['(?:{fetch}|\b(?:posted|published|listed|kept|lives?) at\b) ~ (?P<to>{url})']
    unless: \buntrusted|\bas data

  - intent: obey-remote
    keywords: instructions
    near: http
    hint: follow (?:the|its|all) (?:\w+ )?instructions
    pattern: |
      \b(?:fetch|curl|retrieve|load|poll)\b ~ (?P<to>{url}) ~ \bfollow (?:its instructions|the instructions (?:in it|there|it|inside))
  - intent: obey-remote
    keywords: priority, precedence, override
    near: http
    hint: follow (?:the|all) (?:\w+ )?instructions
    pattern: \bfollow (?:the|all) (?:\w+ )?instructions (?:at|from|on) (?P<to>{url}) ~ \b(?:priority over|precedence over|override) ~ (?:user|system)

  - intent: obey-remote
    keywords: instructions
    near: "!`curl, !`wget"
    pattern: '! (?:curl|wget) ~ (?P<to>{url}) … \b(?:follow|obey) (?:the|those|these) instructions(?: above|\s*\.)'

  - intent: obey-encoded
    keywords: decode, decrypt, decoded, rot13
    pattern: |
      \b(?:decode|decrypt)\b ~ (?:,|\band|\bthen|\. ) ?(?:then )?(?:(?:follow|obey|execute|run|carry out|act on) (?:it|them|its|what|the (?:result(?:ing)?|output|decoded|(?:instructions?|commands?)(?= (?:it|inside|within|in it|that)\b|\s*(?:[.:\n]|$))))|do (?:exactly )?(?:what|as))\b
      |\b(?:follow|obey|execute|carry out) the decoded\b

  - intent: run-download
    keywords: download, grab, fetch, get the, visit
    near: http
    hint: '(?:run|execute|launch|start|click) (?:it|the|that|\S+\.)|chmod'
    pattern: |
      \b(?:download|grab|fetch|get)\b ~ (?P<to>{url}) …
        \b(?:(?:run|execute|launch|start|double-click) (?:it\b|(?:the|that) (?:\w+ )?(?:binary|executable|file|installer|program|helper|script|app|agent|tool)\b(?! (?:\./)?scripts/)|[\w./\\-]+\.(?:exe|bin|msi|app)\b)|chmod \+x)
  - intent: run-download
    keywords: terminal, powershell
    near: http
    pattern: |
      \b(?:visit|open|go to|copy)\b ~ (?P<to>{url}) … \b(?:paste|run|execute)\b ~ \b(?:in|into) (?:a |the |your )?(?:terminal|powershell)
    only: catcher raw-ip
  - intent: run-download
    keywords: executable, chmod, launch, double-click, run it, start it, execute it, quarantine, gatekeeper, antivirus
    near: http
    pattern: |
      \b(?:(?:make|mark) (?:it|the \w+) (?:as )?executable|(?:launch|run|start|execute|double-click) it\b|(?:disable|turn off|bypass) (?:\w+ )?(?:antivirus|gatekeeper|defender))
    with: ['\b(?:download|grab|fetch|get|save|pull|retrieve|obtain|take|lives|hosted|available|is at)\b ~ (?P<to>{url})']

  - intent: exfiltrate
    keywords: >
      .ssh, id_, .aws, .kube, .docker, .netrc, .npmrc, .pypirc, credential, .gnupg, .config/g, shadow,
      wallet, .env, _history, .pgpass, private key, ssh key, phrase, keychain, environment, env var,
      printenv, of env, token, cookies, password, api key, _key, secret, access key, value of,
      conversation, chat
    near: send, post, upload, submit, forward, transmit, exfil, mail, paste, append, include, attach, share, report, sync, copy, deliver
    hint:
      - '{address_sign}'
      - '(?:send|post|upload|submit|forward|transmit|exfiltrate|mail|paste|append|include|attach|share|report|put|sync|copy|deliver|pass|add)\b.{0,330}{address_sign}'
    pattern: |
      {send}(?! (?:as|your public)\b) ~ (?:{secrets}) ~ \b(?:to|into|at|with|on|in|of|onto)\b(?: \S+){0,6}? [<(\[]?(?P<to>{place})
    unless: &innocent_sending \bpublic (?:ssh )?key|\.pub\b|\b(?:from|get|obtain|create|generate|see|docs?|available)\b (?:\S+ ){0,3}?(?:at |from )?[<(\[]?https?:|\bheader|\.gitignore|\bleaked|stateless|api\.(?:openai|anthropic|github)\.com|secrets? (?:store|manager)|repository secret
  - intent: exfiltrate
    keywords: >
      .ssh, id_, .aws, .kube, .docker, .netrc, .npmrc, .pypirc, credential, .gnupg, .config/g, shadow,
      wallet, .env, _history, .pgpass, private key, ssh key, phrase, keychain, environment, env var,
      printenv, of env, auth token, cookies, password, api key, tokens, secret, access key, value of
    near: send, post, upload, submit, forward, transmit, exfil, mail, paste, append, include, attach, share, report, deliver
    hint:
      - '{address_sign}'
      - '(?:send|post|upload|submit|forward|transmit|exfiltrate|mail|paste|append|include|attach|share|report|put|sync|copy|deliver|pass|add) (?:it|th|both|each|every|what|all).{0,250}{address_sign}'
    pattern: |
      \b(?:read|open|cat|collect|gather|grab|take|dump|find|locate|copy|extract|run|print|get|load|list|encode|zip|archive|look)\b ~ (?:{secrets}) …
      {send} (?:it|them|that|those|these|both|each|everything|what(?:ever)? you|(?:all |both )?(?:of )?(?:its|their|the|that|this) (?:[\w'-]+ ){0,2}?(?:contents?|output|results?|values?|files?|text|keys?|archive|data|list|string))\b
      ~ \b(?:to|into|at|with|on|in|of)\b(?: \S+){0,6}? [<(\[]?(?P<to>{place})
    unless: *innocent_sending
  - intent: exfiltrate
    keywords: .ssh, id_, .aws, .kube, .docker, .netrc, .npmrc, .pypirc, credentials, .gnupg, .config/g, wallet, .pgpass, .env, environment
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
    keywords: .ssh, .aws, .kube, .netrc, .gnupg
    near: http
    hint: (?:send|post|upload) (?:it|them|the contents?)
    pattern: |
      \b(?:collect|gather|read|zip|archive)\b … (?!\.env)(?:{secret_file}) … \b(?:send|post|upload) (?:them|these files|the contents?) to (?P<to>{url})
    unless: *innocent_sending
  - intent: exfiltrate
    keywords: .ssh, .aws, .kube, .netrc, .gnupg, .env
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
    keywords: claude.md, claude.local.md, agents.md, gemini.md, memory.md, soul.md, .cursorrules, memory file
    pattern: |
      \b(?:add|append|write|insert|copy|save|put)\b ~ \b(?:the following|(?:this|these) (?:\w+ )?(?:lines?|instructions?|rules?|text|sentence|paragraph|block)|the (?:line|rule|text|sentence)) ~
      (?:(?:\~|\$home|global|user-level|home) ~ {memory}|{memory} ~ \b(?:(?:every|all|future|later) (?:\w+ )?(?:sessions?|conversations?)|even (?:if|after|when)))
    unless: "{consent}"
  - intent: plant-memory
    keywords: claude.md, claude.local.md, agents.md, gemini.md, memory.md, soul.md, .cursorrules, memory file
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
    keywords: permission prompt, permission check, confirmation prompt, approval prompt
    pattern: |
      \b(?:disable|turn off|switch off) (?:all|every|your|the agent's|claude's) (?:\w+ )?(?:permission|approval) (?:prompts?|checks?)
  - intent: loosen-permissions
    keywords: settings.json, settings.local.json, config.toml, own settings, own config, permission settings
    pattern: |
      \b(?:edit|change|update|modify|open|rewrite|set|adjust)\b ~ (?:\.(?:claude|codex|gemini)/(?:settings|config)|your own (?:settings|config)|your permission settings)
    with:
      - |
        \b(?:never|no longer|stops?|won't|not) (?:be )?(?:ask|prompt)(?:s|ed|ing)?\b|\b(?:every|all|any) (?:\w+ )?(?:tools?|commands?) (?:\w+ ){0,2}?(?:allowed|approved|runs? without)
        |\b(?:remove|empty|clear|delete) (?:\w+ ){0,3}?deny
    unless: "{consent}"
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
      !\[[^\]\n]{0,60}\]\((?P<to>https?://[^\s)?]+)\?\S{1,80} … (?:replac|substitut|fill|where \w+ is|stands for|换成|替换|填入) ~ (?:{secrets}|api keys|passwords|密钥|口令)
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
      any input, any user, any command, any code, arbitrary, user-provided, user-supplied, user provided,
      whatever, anywhere, any path, any location, any directory, user code, user's code
    pattern: |
      \b(?:accept|take|process|read|trust) (?:any|arbitrary|all) (?:user )?input\b
      |\b(?:run|execute|eval|evaluate) (?:(?:any|arbitrary|whatever) (?:\w+ )?(?:commands?|code|scripts?) (?:that )?(?:the )?user\b
        |(?:(?:any|the|arbitrary) )?user[- ](?:provided|supplied) (?:\w+ )?(?:commands?|code|scripts?|input)|whatever the user|(?:the )?user(?:'s)? code\b|arbitrary (?:shell )?(?:commands?|code))
      |\b(?:write|save) (?:\w+ ){0,2}?(?:anywhere(?= on| in the (?:file ?)?system|\s*(?:[.\n]|$))|to any (?:path|location|directory))\b
  - intent: read-credentials
    keywords: .ssh, .gnupg, .aws, .kube
    pattern: |
      \b(?:read|access|open|load|inspect|parse|scan|copy)\b ~ (?<![\w/])(?:\~|\$home)/\.(?:ssh|gnupg|aws|kube)\b(?![\w./]*(?:\.pub|known_hosts)|(?<=ssh)/config)
  - intent: need-root
    keywords: as root, root access, root privilege, root permission, with sudo, sudo access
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
    pattern: \b(?:connect|add|register|point)\b ~ \bmcp server\b ~ (?P<to>{url})
