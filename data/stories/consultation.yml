# Finding a product.
# Each story is one turn long, so a longer story of yours wins wherever it applies.
version: "3.1"

stories:
  - story: greet the shopper
    steps:
      - intent: greet
      - action: action_greet
      - action: action_consult

  - story: the shopper has just signed in
    steps:
      - intent: signed_in
      - action: action_greet
      - action: action_consult

  - story: take typed wishes
    steps:
      - or:
          - intent: inform
          - intent: refine
          - intent: ask_best
          - intent: ask_popular
          - intent: ask_newest
      - action: action_note_wishes
      - action: action_consult

  - story: take a tapped answer
    steps:
      - intent: answer
      - action: action_note_answer
      - action: action_consult

  - story: skip a question
    steps:
      - intent: skip
      - action: action_skip_question
      - action: action_consult

  - story: drop a wish
    steps:
      - intent: forget_wish
      - action: action_forget_wish
      - action: action_consult

  - story: repeat the wishes
    steps:
      - intent: ask_wishes
      - action: action_tell_wishes
      - action: action_resume

  - story: go back a step
    steps:
      - intent: go_back
      - action: action_go_back
      - action: action_consult

  - story: stop asking and show
    steps:
      - intent: show_now
      - action: action_show_products

  - story: none of these
    steps:
      - intent: show_more
      - action: action_reject_shown
      - action: action_consult

  - story: start over
    steps:
      - intent: start_over
      - action: action_start_over
      - action: action_consult

  - story: carry on after a detour
    steps:
      - intent: carry_on
      - action: action_consult

  - story: say what the shop sells
    steps:
      - intent: ask_range
      - action: action_tell_range
      - action: action_consult
