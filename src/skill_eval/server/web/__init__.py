"""HTTP: guards, routes and pages."""
