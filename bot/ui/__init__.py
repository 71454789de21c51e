"""From views to Discord messages, and from presses to actions."""
