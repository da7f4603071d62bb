kg(grams) * rate
