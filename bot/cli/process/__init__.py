"""The running bot as a process: its life, logs, logins and monitoring."""
