from pedagogy.bank.words import breach_words, covenant_words, reason_words

FUNCTIONS = {
    "breach_words": breach_words,
    "covenant_words": covenant_words,
    "reason_words": reason_words,
}
