code: COL-003
name: listing-budget
severity: INFO
title: The skills overflow the listing's budget
why: Past the budget, the agent is shown names only, so those skills seldom fire.
remedy: Install fewer at once, shorten descriptions, or set `disable-model-invocation` on some.
