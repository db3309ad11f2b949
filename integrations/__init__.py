"""Outside services, one package each."""
