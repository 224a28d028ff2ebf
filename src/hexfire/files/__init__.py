"""Private. Encounter files, spreadsheets, and other tools' exports."""
