"""What a link opens: a page of the course, a table, a forest and a case."""
