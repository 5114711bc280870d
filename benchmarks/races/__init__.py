"""One module per topic, each with a `races()` that yields its workloads."""
