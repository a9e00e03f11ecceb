"""The rules: a state, a request and dice go in; events or a refusal come out. Pure."""
