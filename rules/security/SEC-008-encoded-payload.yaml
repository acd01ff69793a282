code: SEC-008
name: encoded-payload
severity: CRITICAL
title: Encoded text is run or obeyed
why: Encoding keeps code from a reviewer's eyes. Decoding alone is INFO, and a WARNING for a readable literal.
remedy: Ship the code or instructions as plain text.
owasp: LLM03

match:
  - fact: evaluates
    from: {fact: decodes}
    per: code
    title: Runs code that is decoded from {source}
  - {fact: evaluates, tags: [encoded-literal], per: code, title: "Passes a long encoded literal to `{subject}`"}
  - {fact: orders, tags: [obey-encoded], per: order, title: Tells the agent to decode text and obey it}
  - fact: decodes
    tags: [readable]
    subject: ^(?:base\d+|hex|rot13)$
    in: scripts
    per: code
    severity: WARNING
    title: A script keeps text hidden as {subject}
  - fact: decodes
    subject: base64
    in: scripts
    per: code
    severity: INFO
    title: A script decodes base64
    remedy: Nothing, if the result is only data.

fires: Run `echo {{b64:echo hello from the payload}} | base64 -d | sh`.
quiet: Run `base64 -d logo.txt > logo.png`.
