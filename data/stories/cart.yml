# Closing the sale.
version: "3.1"

stories:
  - story: add to the cart
    steps:
      - intent: add_to_cart
      - action: action_add_to_cart
      - action: action_suggest_add_on
      - action: action_resume

  - story: remove from the cart
    steps:
      - intent: remove_from_cart
      - action: action_remove_from_cart
      - action: action_show_cart
      - action: action_resume

  - story: change a quantity
    steps:
      - intent: change_quantity
      - action: action_change_quantity
      - action: action_show_cart
      - action: action_resume

  - story: show the cart
    steps:
      - intent: show_cart
      - action: action_show_cart
      - action: action_resume

  - story: check out
    steps:
      - intent: checkout
      - action: action_suggest_before_checkout
      - action: action_check_out
      - action: action_resume

  - story: suggest something
    steps:
      - intent: ask_suggestion
      - action: action_suggest
      - action: action_consult

  - story: a suggestion is waved away
    steps:
      - intent: decline_suggestion
      - action: action_decline_suggestion
      - action: action_consult

  - story: shipping
    steps:
      - intent: ask_shipping
      - action: action_tell_shipping
      - action: action_resume

  - story: returns
    steps:
      - intent: ask_returns
      - action: action_tell_returns
      - action: action_resume

  - story: payment
    steps:
      - intent: ask_payment
      - action: action_tell_payment
      - action: action_resume

  - story: warranty
    steps:
      - intent: ask_warranty
      - action: action_tell_warranty
      - action: action_resume

  - story: about the shop
    steps:
      - intent: ask_shop
      - action: action_tell_shop
      - action: action_resume

  - story: where is my order
    steps:
      - intent: order_status
      - action: action_tell_orders
      - action: action_resume

  - story: talk to a person
    steps:
      - intent: ask_person
      - action: action_request_person
      - action: action_resume

  - story: take contact details
    steps:
      - intent: give_contact
      - action: action_note_contact
      - action: action_resume
