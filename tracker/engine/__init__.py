"""Play, corrections, secrecy, and who may do what. It knows no feature by name."""
