from django.urls import include, path

from pedagogy.planning.web import budget, pro_forma, teacher

planning = [
    path("previsionnel", pro_forma.statement, name="pro_forma"),
    path("previsionnel.xlsx", pro_forma.workbook, name="workbook"),
    path("previsionnel/<slug:key>", pro_forma.statement, name="statement"),
]
budgets = [
    path("partie/<slug:slug>/budget", budget.budget, name="own"),
    path("partie/<slug:slug>/budget.xlsx", budget.blank_file, name="file"),
    path("partie/<slug:slug>/budget/hypotheses", budget.start, name="start"),
    path("partie/<slug:slug>/budget/fichier", budget.upload, name="upload"),
    path("partie/<slug:slug>/budget/<int:number>", budget.correction, name="correction"),
    path("teacher/parties/<slug:slug>/budgets", teacher.budgets, name="teacher"),
    path("teacher/parties/<slug:slug>/budgets/<int:budget_id>", teacher.one_budget, name="one"),
]

urlpatterns = [
    path("partie/<slug:slug>/", include((planning, "planning"))),
    path("", include((budgets, "budget"))),
]
