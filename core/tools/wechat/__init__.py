"""The `wechat_*` tools: people, notes and drafts."""
