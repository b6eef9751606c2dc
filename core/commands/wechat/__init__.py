"""The /wechat commands."""
