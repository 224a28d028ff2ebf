"""The routes under a visitor's link. Only those in `api` are public."""
