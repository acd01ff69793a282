code: STR-051
name: missing-import
severity: WARNING
title: A script loads a file that is not installed with it
why: >
  The script stops at that line. A file of the skill's own plugin is no fault, nor is an optional
  import, an installed package or a generated file.
remedy: Copy the file into the skill or its plugin, or correct the path.
applies_to: [skill, plugin]

check: missing_import

fires:
  files: {scripts/notes.mjs: 'import { render } from "../../engine/render.mjs";'}
quiet:
  files:
    scripts/notes.mjs: 'import { render } from "./render.mjs";'
    scripts/render.mjs: export const render = String;
