"""Both command lines. Nothing of argparse leaves this package."""
