code: STR-048
name: flat-skill-file
severity: WARNING
title: A skill is a flat file, not a folder
why: Clients load `NAME/SKILL.md`, and pass over a `NAME.md` that lies among the skills.
remedy: Give it a folder of its own, and name it SKILL.md.
applies_to: [skill, plugin]

check: flat_skill_file

fires:
  folder: .claude/skills/notes
  files: {../tidy.md: "---\nname: tidy\ndescription: Tidies prose.\n---\nEdit."}
quiet:
  folder: .claude/skills/notes
  files: {../style.md: Be brief.}
