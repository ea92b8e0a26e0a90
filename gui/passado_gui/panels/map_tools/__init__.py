"""The rail of map tools, and their panels."""
