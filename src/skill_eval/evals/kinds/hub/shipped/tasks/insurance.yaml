# Mail about insurance claims, in InsurBench's record shape. The question is our own: check that it
# is the one that your labels answer.
version: 1
prompt: |
  Here is a mail thread about an insurance claim:
  {content}

  Does the insurer have to act on it or reply to it? Answer YES or NO.
fields: [content]
label_field: cls_label
labels: ["YES", "NO"]
aliases:
  "YES": [Oui]
  "NO": [Non]
expected_skill: claim-mail-triage
