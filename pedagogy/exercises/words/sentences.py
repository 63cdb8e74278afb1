"""What an exercise asks, what it supposes, and how it is solved."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from common.languages import Text

_NOTE = _("Vérifiez la note de votre conseiller.")
TASKS: Mapping[str, Text] = {
    "sort_charges": _("Triez ces charges, puis faites les totaux."),
    "sort_balance_sheet": _("Rangez chaque poste dans le bilan, puis faites le total de l’actif."),
    "income_statement": _("Complétez votre compte de résultat."),
    "balance_sheet": _("Complétez votre bilan."),
    "value_added": _("Quelle richesse avez-vous créée\u00a0?"),
    "value_sharing": _("Comment votre valeur ajoutée se partage-t-elle\u00a0?"),
    "break_even": _("À partir de quelles ventes couvrez-vous vos charges\u00a0?"),
    "depreciation": _("Calculez vos amortissements, en linéaire."),
    "vat": _("Complétez votre déclaration de TVA."),
    "working_capital": _("Retrouvez votre trésorerie à partir de votre bilan."),
    "caf": _("Passez de la valeur ajoutée à la CAF, puis au résultat."),
    "full_cost": _("Que vous coûte une vente, toutes charges d’exploitation comprises\u00a0?"),
    "variances": _("Expliquez l’écart au budget. Un écart défavorable est négatif."),
    "note_profit": _NOTE,
    "note_break_even": _NOTE,
    "note_cash": _NOTE,
    "chart_costs": _("Placez le point de vos charges totales."),
    "chart_break_even": _("Placez votre seuil de rentabilité sur le graphique."),
}

SUPPOSITIONS: Mapping[str, Text] = {
    "starred": _("les charges marquées * s’ajoutent aux vôtres"),
    "forgotten_sale": _("une vente de %(amount)s a été oubliée"),
    "forgotten_bill": _("une facture de publicité de %(amount)s a été oubliée"),
    "bonus": _("vous versez %(amount)s de primes en plus"),
    "more_depreciation": _("vos dotations augmentent de %(amount)s"),
    "dearer_rent": _("votre loyer augmente de %(amount)s"),
    "dearer_purchases": _("vos charges variables augmentent de %(amount)s"),
    "budget": _("votre budget prévoyait %(units)s ventes à %(price)s"),
    "volume": _("la quantité vendue passe à %(units)s"),
    "new_loan": _("vous encaissez un nouvel emprunt de %(amount)s"),
    "new_capital": _("vos associés apportent %(amount)s"),
    "more_stock": _("vous stockez %(amount)s d’achats en plus, payés comptant"),
    "equipment": _(
        "un matériel de %(amount)s, à amortir sur %(years)s ans, manque dans ces comptes\u00a0; "
        "il sert depuis %(months)s mois"
    ),
    "liable": _("ces montants sont hors taxes, et soumis à la TVA"),
    "untaxed_sale": _("une vente comptant de %(amount)s hors taxes a été oubliée"),
    "untaxed_bill": _("un achat comptant de %(amount)s hors taxes a été oublié"),
}

_BREAK_EVEN = _(
    "La marge sur coût variable, c’est le chiffre d’affaires moins les charges variables. Son taux "
    "la rapporte au chiffre d’affaires. Le seuil, c’est les charges fixes divisées par ce taux, et "
    "la marge de sécurité ce que le chiffre d’affaires a de plus que lui."
)
_WORKING_CAPITAL = _(
    "Le FRNG, c’est les capitaux propres et les emprunts, moins les immobilisations nettes. Le "
    "BFR, c’est les stocks et les créances, moins les dettes fournisseurs, fiscales et sociales. "
    "La trésorerie nette, c’est le FRNG moins le BFR."
)
METHODS: Mapping[str, Text] = {
    "sort_charges": _(
        "Demandez-vous si la charge grandit avec le volume de l’activité. Si oui, elle est "
        "variable. Sinon elle est fixe, même si vous en choisissez le montant."
    ),
    "sort_balance_sheet": _(
        "L’actif, c’est ce que l’entreprise possède ou ce qu’on lui doit. Le passif dit qui l’a "
        "financé\u00a0: ses associés et ses créanciers. Un emprunt encaissé grossit les deux."
    ),
    "income_statement": _(
        "Les produits sont les ventes, la production stockée s’il y en a une (même négative) "
        "et les autres "
        "produits. Rembourser un emprunt n’est pas une charge\u00a0: seuls ses intérêts en sont "
        "une. Le résultat, c’est les produits moins les charges."
    ),
    "balance_sheet": _(
        "Additionnez ce que l’entreprise possède ou ce qu’on lui doit, puis ce qu’elle doit. Les "
        "capitaux propres sont la différence. Tout argent reçu grossit l’actif."
    ),
    "value_added": _(
        "Partez des ventes, et de la production stockée s’il y en a une. "
        "Retirez ce qui est acheté à d’autres "
        "entreprises\u00a0: achats et services. Salaires, intérêts et impôts ne se retirent "
        "pas\u00a0: la valeur ajoutée sert à les payer."
    ),
    "value_sharing": _(
        "La valeur ajoutée, c’est les ventes, et la production stockée s’il y en a une, "
        "moins les achats et les "
        "services. Le personnel reçoit salaires et primes, les prêteurs les intérêts, l’État les "
        "impôts. Une part se divise par la valeur ajoutée."
    ),
    "break_even": _BREAK_EVEN,
    "depreciation": _(
        "L’annuité, c’est le prix divisé par la durée. Pour quelques mois, prenez-en autant de "
        "douzièmes. La valeur nette, c’est la valeur brute moins les amortissements cumulés."
    ),
    "vat": _(
        "La TVA d’une facture, c’est son montant hors taxes multiplié par le taux. Vous collectez "
        "celle des ventes, déduisez celle des achats, et versez la différence à l’État."
    ),
    "working_capital": _WORKING_CAPITAL,
    "caf": _(
        "L’EBE, c’est la valeur ajoutée et les subventions, moins les taxes et le personnel. La "
        "CAF y ajoute les autres produits et charges qui se paient, impôt compris. Les dotations "
        "ne se paient pas\u00a0: elles ne comptent que pour le résultat, comme les cessions."
    ),
    "full_cost": _(
        "Additionnez les charges variables et les charges fixes, puis divisez par la quantité "
        "vendue. Le résultat unitaire, c’est le prix moyen moins ce coût."
    ),
    "variances": _(
        "Un écart, c’est le réel moins le prévu. Sur volume\u00a0: la différence des quantités, au "
        "prix prévu. Sur prix\u00a0: le chiffre d’affaires réel, moins la quantité réelle au prix "
        "prévu. Leur somme fait l’écart total."
    ),
    "note_profit": _(
        "Refaites chaque ligne. Retirez du chiffre d’affaires les charges variables, puis les "
        "charges fixes, hausses comprises. Ajoutez enfin le résultat financier, avec son signe."
    ),
    "note_break_even": _BREAK_EVEN,
    "note_cash": _WORKING_CAPITAL,
    "chart_costs": _(
        "Divisez les charges variables par la quantité vendue, et multipliez par la nouvelle "
        "quantité. Ajoutez les charges fixes\u00a0: elles ne suivent pas la quantité."
    ),
    "chart_break_even": _(
        "Divisez les charges fixes par la marge sur coût variable d’une vente\u00a0: c’est la "
        "quantité à vendre. Le point est sur la droite du chiffre d’affaires, à cette quantité."
    ),
}

SLIPS: Mapping[str, Text] = {
    "rise_forgotten": _("Votre conseiller a oublié la hausse des charges."),
    "rise_added": _("Votre conseiller a compté la hausse des charges comme un gain."),
    "sign_reversed": _("Votre conseiller a inversé le signe du résultat financier."),
    "rate_multiplied": _("Votre conseiller a multiplié par le taux de marge, au lieu de diviser."),
    "safety_from_costs": _("Votre conseiller a retiré les charges fixes, au lieu du seuil."),
    "loans_forgotten": _("Votre conseiller n’a compté aucun emprunt dans les ressources stables."),
    "loan_forgotten": _("Votre conseiller a oublié le nouvel emprunt."),
    "debts_added": _("Votre conseiller a ajouté les dettes, alors qu’elles réduisent le besoin."),
    "stock_forgotten": _("Votre conseiller a oublié le stock supplémentaire."),
    "bfr_added": _("Votre conseiller a ajouté le BFR, au lieu de le retirer."),
    "order_reversed": _("Votre conseiller a retiré le FRNG du BFR, et non l’inverse."),
}
