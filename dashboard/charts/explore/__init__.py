"""Pictures of a likelihood, as panels that follow a drag in the browser."""
