"""Chooses what each field serves. Translating, pricing, publishing and explaining all ask here."""
