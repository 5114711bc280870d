"""The labs of Asymptotics."""
