"""The second opinion, which never steers an edit."""
