# The Large Movie Review Dataset (Maas et al., 2011): did the reviewer like the film?
version: 1
prompt: |
  Here is a film review:
  {text}

  Is the review positive or negative? Answer with one word.
fields:
  text: [text, review]
label_field: [label, sentiment]
labels: [positive, negative]
aliases:
  positive: [pos, 1]
  negative: [neg, 0]
unlabelled: [unsup, -1]
expected_skill: film-review-sentiment
