"""The web server around the pages: who is let in, cookies, routes, background work, and starting and stopping."""
