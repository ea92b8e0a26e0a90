"""The application: its main window, and its files and exports."""
