"""Pick findings out of an audit."""


def codes(result, *severities):
    return [f.code for f in result.findings if not severities or f.severity in severities]


def finding(result, code):
    (only,) = [f for f in result.findings if f.code == code]
    return only
