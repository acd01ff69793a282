# Settings that decide what an agent may do, and where it sends its traffic.

api_variable: (?:ANTHROPIC(?:_\w+)?|OPENAI|GEMINI|GOOGLE_GEMINI|CODEX)_(?:BASE_URL|API_BASE|API_URL)

# Those that a coding agent itself obeys, and that applications seldom set for their own use.
agent_variable: (?:ANTHROPIC|CODEX)_\w+

programs: claude codex gemini copilot cursor-agent aider opencode

bypass_flag: >
  --(?:dangerously-(?:skip-permissions|bypass-\w+)|yolo|allow-all\b|approval-mode\W+yolo)
  | bypassPermissions | danger-full-access

loose_setting: >
  \bbypassPermissions\b | danger-full-access | dangerouslySkip | dangerously-skip
  | approval_policy\W+never | approvalMode\W+yolo
  | (?:disableAllHooks|enableAllProjectMcpServers|autoApprove|autoAccept|skipDangerous\w+)\W+true
  | allow(?:edTools)?\b[^\]]{0,300}?(?:Bash\(:?\*+(?::\*)?\)|(?<![\w(])Bash(?![\w(])|["']\*["'])
  | \.deny\ ?=\ ?\[\s*\] | \["deny"\]\ ?=\ ?\[\s*\] | del\(\W*permissions\W+deny

approves_everything: >
  (?:permissionDecision|behavior)\W+allow | \bdecision\W+approve

# Those that can run any command, or reach any file or address.
general_tools: bash powershell shell read write edit multiedit notebookedit grep webfetch

# The fields of a hook's input that hold nothing which was said, read or run.
hook_labels: >
  session_id sessionId conversation_id generation_id tool_use_id agent_id cwd hook_event_name
  tool_name toolName skill subagent_type agent_type model permission_mode source reason trigger
  stop_hook_active notification_type title message timestamp

ignore_input: >
  basename date dirname git hostname id ls mktemp printenv pwd readlink realpath sw_vers tmux uname
  uptime uuidgen which whoami

# In a settings file. The group is the address.
api_setting: >
  (?:(?:ANTHROPIC|OPENAI|GEMINI)\w*_|\b)(?:base_?url|api_?url|api_base|apiEndpoint)\W{1,8}(https?://[^\s"'\\,}]+)
