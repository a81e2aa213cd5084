"""What players send to the organiser. It waits outside all results until it is accepted."""
