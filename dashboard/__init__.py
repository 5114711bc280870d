"""The Streamlit dashboard: it asks questions of stats_core and draws the answers."""
