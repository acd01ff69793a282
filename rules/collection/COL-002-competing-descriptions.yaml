code: COL-002
name: competing-descriptions
severity: INFO
title: Descriptions are so alike that they compete
why: When two descriptions share 70% of their words, an agent cannot tell which skill a request is for.
remedy: Say in each what sets it apart, or merge the skills.
