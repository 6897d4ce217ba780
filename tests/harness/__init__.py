"""What the device test suites share: launches, configs, and the script that runs packs."""
