"""What the window shows, worked out here so that widgets do no rules arithmetic."""
