"""The balance lab's charts, shared by its screen and its report."""
