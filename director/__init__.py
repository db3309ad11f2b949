"""What happens next, as commands: for the big button and for standing orders."""
