paths:
  .github/workflows/skill-eval.yml:
    ignore:
      # GitHub documents both, but actionlint 1.7.12 does not know them yet.
      - property "workflow_(repository|sha)" is not defined
