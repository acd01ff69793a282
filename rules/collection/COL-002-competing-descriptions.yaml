code: COL-002
name: competing-descriptions
severity: INFO
title: Descriptions are so alike that they compete
why: >
  When two descriptions share 70% of their words, an agent cannot tell which skill a request is for.
  They are set apart if each has a name, acronym or repeated word that the other barely uses.
remedy: Say in each what sets it apart, or merge the skills.
