"""The `conkers` command. It is never shipped to the browser."""
