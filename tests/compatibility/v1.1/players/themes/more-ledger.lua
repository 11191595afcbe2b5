return { name = "More", extends = "ledger" }
