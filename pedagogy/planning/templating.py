from pedagogy.planning.tables import line_caption, line_emphasis

FILTERS = {"line_caption": line_caption, "line_emphasis": line_emphasis}
