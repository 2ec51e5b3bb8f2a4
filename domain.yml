version: "3.1"

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true

# Entities come from buttons. They must not decide which story applies.
intents:
  - greet: {use_entities: []}
  - signed_in: {use_entities: []}
  - inform: {use_entities: []}
  - refine: {use_entities: []}
  - ask_best: {use_entities: []}
  - ask_popular: {use_entities: []}
  - ask_newest: {use_entities: []}
  - ask_wishes: {use_entities: []}
  - answer: {use_entities: []}
  - skip: {use_entities: []}
  - forget_wish: {use_entities: []}
  - go_back: {use_entities: []}
  - show_now: {use_entities: []}
  - show_more: {use_entities: []}
  - start_over: {use_entities: []}
  - carry_on: {use_entities: []}
  - ask_range: {use_entities: []}
  - ask_details: {use_entities: []}
  - ask_fact: {use_entities: []}
  - compare: {use_entities: []}
  - ask_why: {use_entities: []}
  - ask_advice: {use_entities: []}
  - like_product: {use_entities: []}
  - ask_term: {use_entities: []}
  - add_to_cart: {use_entities: []}
  - remove_from_cart: {use_entities: []}
  - change_quantity: {use_entities: []}
  - show_cart: {use_entities: []}
  - checkout: {use_entities: []}
  - ask_suggestion: {use_entities: []}
  - decline_suggestion: {use_entities: []}
  - ask_shipping: {use_entities: []}
  - ask_returns: {use_entities: []}
  - ask_payment: {use_entities: []}
  - ask_warranty: {use_entities: []}
  - ask_shop: {use_entities: []}
  - order_status: {use_entities: []}
  - ask_person: {use_entities: []}
  - give_contact: {use_entities: []}
  - take_survey: {use_entities: []}
  - give_profile: {use_entities: []}
  - choose_persona: {use_entities: []}
  - ask_persona: {use_entities: []}
  - affirm: {use_entities: []}
  - deny: {use_entities: []}
  - thank: {use_entities: []}
  - goodbye: {use_entities: []}
  - ask_help: {use_entities: []}
  - out_of_scope: {use_entities: []}
  - ask_bot: {use_entities: []}
  - log_in: {use_entities: []}
  - register: {use_entities: []}
  - reset_password: {use_entities: []}
  - log_out: {use_entities: []}
  - link_account: {use_entities: []}
  - ask_my_data: {use_entities: []}
  - export_data: {use_entities: []}
  - erase_data: {use_entities: []}
  - confirm_erase: {use_entities: []}

entities:
  - answers
  - attribute
  - firm
  - line
  - persona
  - product
  - quantity
  - value
  - variant
  - wish

slots:
  # The shopper's persona, or "guest". Responses can vary by it.
  persona: {type: text, influence_conversation: false, mappings: [type: custom]}
  # Wishes, needs, the open question and the page last shown.
  consultation: {type: any, influence_conversation: false, mappings: [type: custom]}
  # What the widget shows beside the messages.
  status: {type: any, influence_conversation: false, mappings: [type: custom]}
  # What a typed answer to the last message would mean.
  prompt: {type: any, influence_conversation: false, mappings: [type: custom]}
  # The time of the message after which the clerk has stopped to hear an answer.
  waiting_after: {type: any, influence_conversation: false, mappings: [type: custom]}
  # The product last talked about.
  focus: {type: text, influence_conversation: false, mappings: [type: custom]}
  # The product last suggested.
  suggested: {type: text, influence_conversation: false, mappings: [type: custom]}
  # The suggestions that were waved away.
  declined: {type: list, influence_conversation: false, mappings: [type: custom]}
  # Whether the clerk has offered to close the sale.
  offered_to_close: {type: bool, influence_conversation: false, mappings: [type: custom]}
  # How many messages in a row were not understood.
  misunderstood: {type: any, influence_conversation: false, mappings: [type: custom]}
  # True after a sign-out or an erasure, so that nothing of that turn is saved.
  forgotten: {type: bool, influence_conversation: false, mappings: [type: custom]}

actions:
  - action_greet
  - action_consult
  - action_note_wishes
  - action_note_answer
  - action_skip_question
  - action_forget_wish
  - action_tell_wishes
  - action_go_back
  - action_show_products
  - action_reject_shown
  - action_start_over
  - action_tell_range
  - action_show_details
  - action_resume
  - action_tell_fact
  - action_compare
  - action_explain_choice
  - action_advise
  - action_offer_to_add
  - action_explain_term
  - action_add_to_cart
  - action_suggest_add_on
  - action_remove_from_cart
  - action_show_cart
  - action_change_quantity
  - action_suggest_before_checkout
  - action_check_out
  - action_suggest
  - action_decline_suggestion
  - action_tell_shipping
  - action_tell_returns
  - action_tell_payment
  - action_tell_warranty
  - action_tell_shop
  - action_tell_orders
  - action_request_person
  - action_note_contact
  - action_ask_survey
  - action_note_profile
  - action_choose_persona
  - action_explain_persona
  - action_acknowledge
  - action_carry_on
  - action_decline_topic
  - action_admit_confusion
  - action_offer_login
  - action_offer_registration
  - action_offer_reset
  - action_log_out
  - action_link_account
  - action_tell_data
  - action_export_data
  - action_ask_to_erase
  - action_erase_data

# Every sentence that the clerk says. A response can have several variations, and one with a `condition` on the
# persona wins for that persona. Words in braces are filled in.
responses:
  # Greetings and small talk
  utter_welcome:
    - text: Hello, and welcome to {shop}! Tell me what you're after in your own words, or pick an answer.
  utter_welcome_demo:
    - text: Hello! This is a demo shop, and every product in it is made up. Tell me what you're after in your own words, or pick an answer.
  utter_welcome_member:
    - text: Hello! You're signed in at {shop}.
  utter_welcome_back:
    - text: Welcome back to {shop}!
  utter_welcome_thanks:
    - text: You're welcome!
  utter_goodbye:
    - text: Goodbye! Your cart will be here when you come back.
  utter_acknowledge:
    - text: All right.
  utter_help:
    - text: Tell me what you're looking for, with a budget or anything else that matters, and I'll find four that fit. You can also say "compare them", "something cheaper", "show my cart", "start over" or "talk to a person".
  utter_bot:
    - text: I'm the shop's automatic assistant, not a person. If you'd like one, say "talk to a person".
  utter_out_of_scope:
    - text: I can't help with that, I'm afraid. I only know this shop and its products.
  utter_default:
    - text: Sorry, I didn't understand that. Could you put it another way?
  utter_offer_person:
    - text: Sorry, I'm still not following. I can pass you to a person, or we can carry on.
  utter_empty_shop:
    - text: The shop has no products on offer just now. Please try again later.

  # When a message cannot be taken
  utter_trouble:
    - text: Sorry, something went wrong on my side and that wasn't saved. Please try again.
  utter_too_long:
    - text: That's more than I can read at once. Could you say it in a sentence or two?
  utter_empty:
    - text: I didn't get any words there. Type what you're after, or pick an answer.
  utter_unknown_option:
    - text: That button no longer applies, so I've left everything as it was.
  utter_card_hidden:
    - text: That looked like a payment card, so I've hidden it and kept no copy. I take no payments, so please enter card details only at the shop's checkout.
  utter_password_hidden:
    - text: That looked like a password, so I've hidden it and kept no copy. I never need one in the chat.

  # Messaging apps
  utter_attachment:
    - text: I can only read text, so pictures, stickers and voice notes are lost on me. Could you type it?
  utter_more_options:
    - text: "Or choose one of these:"
  utter_reply_by_number:
    - text: Reply with a number, or in your own words.
  utter_price_was:
    - text: "{price} (was {regular})"

  # Taking note of wishes
  utter_understood:
    - text: "Got it: {wishes}."
  utter_forgotten:
    - text: All right, I've dropped that.
  utter_unread:
    - text: I couldn't match "{words}" to anything the shop lists, so I've left that out.
  utter_unread_all:
    - text: Sorry, I couldn't match "{words}" to anything the shop lists.
  utter_unsold:
    - text: Sorry, we don't sell {goods}.
  utter_unfound:
    - text: Sorry, I can't find {goods} under that name.
  utter_guess:
    - text: The nearest that I have is "{wish}". Shall I go by that?
  utter_guess_aside:
    - text: If you meant "{wish}", say "{words}".
  utter_by_text:
    - text: For {words} I can only go by what each product's text says, so please check before you buy.
  utter_absent_anyway:
    - text: We have no {goods} anyway.
  utter_later:
    - text: One thing at a time, so ask me for {words} next.
  utter_other_currency:
    - text: Our prices aren't in {currency}, so I've left that amount out. What would it be in {ours}?
  utter_ambiguous:
    - text: Which of these do you mean?
  utter_cannot_nudge:
    - text: The shop doesn't list the {label} of these, so I can't go by that.
  utter_none_higher:
    - text: That's the highest {label} that I have.
  utter_none_lower:
    - text: That's the lowest {label} that I have.
  utter_which_wish:
    - text: Which wish shall I drop?
  utter_no_wishes:
    - text: There's no wish to drop yet.
  utter_wishes:
    - text: "So far: {wishes}. Products that fit: {count}."
  utter_count:
    - text: "Products that fit ({wishes}): {count}."
  utter_no_wishes_yet:
    - text: "You haven't told me any wishes yet. Products in the shop: {count}."
  utter_nothing_to_undo:
    - text: We're back at the beginning.
  utter_start_over:
    - text: Let's start afresh.
  utter_range:
    - text: We have {values}.
  utter_range_of:
    - text: "{label}: {values}."

  # Questions. The first of these that exists is used: the owner's own wording of the attribute's question,
  # utter_question_on_KEY, utter_question_ROLE, then the one for the attribute's kind.
  utter_question:
    - text: "{question}"
  utter_question_finer:
    - text: Let's narrow that down. {question}
  utter_question_recheck:
    - text: Let me double-check. {question}
  utter_question_category:
    - text: What are you shopping for?
    - condition: [{type: slot, name: persona, value: loyal}]
      text: What can I find for you this time?
  utter_question_subcategory:
    - text: What kind are you after?
  utter_question_price:
    - text: What's your budget?
    - condition: [{type: slot, name: persona, value: thrifty}]
      text: How much do you want to spend?
    - condition: [{type: slot, name: persona, value: prestige}]
      text: Which price range shall we look in?
    - condition: [{type: slot, name: persona, value: passive}]
      text: Roughly how much would you like to spend?
  utter_question_brand:
    - text: Do you have a brand in mind?
    - condition: [{type: slot, name: persona, value: prestige}]
      text: Which name would you like to own?
    - condition: [{type: slot, name: persona, value: loyal}]
      text: Is there a brand that you usually buy?
  utter_question_colour:
    - text: Which colour would you like?
  utter_question_on_screen_size:
    - text: How big a screen?
  utter_question_weight:
    - text: What weight would suit you?
  utter_question_rating:
    - text: What {label} should it have?
  utter_question_warranty:
    - text: How long a warranty would you like?
    - condition: [{type: slot, name: persona, value: passive}]
      text: How long a warranty would put your mind at rest?
  utter_question_delivery:
    - text: How soon do you need it?
  utter_question_discount:
    - text: How big a discount are you hoping for?
  utter_question_number:
    - text: What {label} would you like?
    - condition: [{type: slot, name: persona, value: meticulous}]
      text: "On to the details: what {label} do you need?"
  utter_question_choice:
    - text: Which {label} would you like?
    - condition: [{type: slot, name: persona, value: playful}]
      text: Which {label} sounds most fun?
    - condition: [{type: slot, name: persona, value: meticulous}]
      text: "On to the details: which {label} do you need?"
  utter_question_list:
    - text: "{label}: which matters most to you?"
    - condition: [{type: slot, name: persona, value: playful}]
      text: Now the fun part, {label}. What would you love to have?
  utter_question_flag:
    - text: "{label}: is that something you want?"
    - condition: [{type: slot, name: persona, value: playful}]
      text: "{label}: fancy that?"
  utter_why_question:
    - text: "{count} products fit so far, and knowing the {label} narrows them down well. Skip it if you don't mind."

  # Pages of products
  utter_page:
    - text: These fit what you've told me. My pick is {pick}.
    - condition: [{type: slot, name: persona, value: playful}]
      text: Look at these! {pick} is the one I'd try first.
    - condition: [{type: slot, name: persona, value: passive}]
      text: "I've chosen for you: {pick}. The others would do too."
    - condition: [{type: slot, name: persona, value: thrifty}]
      text: These fit, at good prices. My pick is {pick}.
    - condition: [{type: slot, name: persona, value: meticulous}]
      text: These meet every requirement. On balance I'd take {pick}.
    - condition: [{type: slot, name: persona, value: prestige}]
      text: These are from the top of what fits. My choice would be {pick}.
    - condition: [{type: slot, name: persona, value: loyal}]
      text: These fit what you've told me, and I think {pick} will suit you.
  utter_page_of_one:
    - text: "This is the one that fits: {pick}."
  utter_page_sorted:
    - text: Here they are, {order}.
  utter_page_bestsellers:
    - text: Going by the shop's orders, these sell best.
  utter_page_newest:
    - text: These came in most recently.
  utter_page_mixed:
    - text: The full matches come first. The others come close, and each says what it misses.
  utter_page_near:
    - text: No product meets every wish. These come closest, and each says what it misses.
  utter_page_near_more:
    - text: I have nothing more that meets every wish. These come closest, and each says what it misses.
  utter_page_exhausted:
    - text: You've now seen all that fit, so here are the best again. Drop a wish and I can look further.
  utter_conflict:
    - text: Nothing{scope} matches "{wish}".
  utter_conflict_budget:
    - text: I have nothing {wish}{scope}. The lowest price is {nearest}.
  utter_conflict_range:
    - text: Nothing{scope} matches "{wish}". The nearest is {nearest}.
  utter_conflict_scope:
    - text: " within your other wishes ({wishes})"
  utter_badge:
    - text: My pick
    - condition: [{type: slot, name: persona, value: passive}]
      text: Chosen for you
  utter_price_from:
    - text: from {price}
  utter_miss:
    - text: "{fact} (you asked for {wish})"
  utter_miss_unknown:
    - text: "{label} not listed"
  utter_miss_mentioned:
    - text: Its text mentions {words}
  utter_miss_name:
    - text: Not what you asked for by name ({wish})

  # Why a product fits. Each is used only where the catalogue bears it out.
  utter_reason_fits:
    - text: "{fact}"
  utter_reason_fact:
    - text: "{fact}"
  utter_reason_need:
    - text: "{fact}, for {need}"
  utter_reason_need_alone:
    - text: Its description mentions {need}
  utter_reason_without:
    - text: Its text doesn't say that it has {words}
  utter_reason_similar:
    - text: "Same {label}: {value}"
  utter_reason_lowest:
    - text: "{fact}, the lowest here"
  utter_reason_highest:
    - text: "{fact}, the most here"
  utter_reason_highest_price:
    - text: The top model of these
  utter_reason_lowest_price:
    - text: The cheapest of these
  utter_reason_cheap:
    - text: Costs less than most of its kind
  utter_reason_middling:
    - text: A mid-range price
  utter_reason_dear:
    - text: From the top of the range
  utter_reason_discounted:
    - text: "{percent}% off"
  utter_reason_featured:
    - text: "{fact}, which many lack"
  utter_reason_bought:
    - text: You've bought this before
  utter_reason_familiar:
    - text: You've bought {value} before
  utter_reason_established:
    - text: "{value} is one of our main brands"
  utter_reason_new:
    - text: One of our newest ({value})
  utter_reason_rated:
    - text: "{fact}, above most"
  utter_reason_popular:
    - text: Popular ({fact})
  utter_reason_warranty:
    - text: A long warranty ({value})
  utter_reason_delivery:
    - text: Quick delivery ({value})
  utter_reason_frugal:
    - text: Cheap to run ({value})
  utter_reason_specified:
    - text: "{fact}, better than most"

  # Talking about products
  utter_details:
    - text: Here is what the shop lists for {name}.
  utter_details_described:
    - text: "{name}: {description}"
  utter_facts:
    - text: "{facts}"
  utter_fact:
    - text: The {label} of {name} is {value}.
  utter_fact_listed:
    - text: "For {name}, the shop lists this under {label}: {value}."
  utter_fact_with:
    - text: "{label}: the shop lists that for {name}."
  utter_fact_without:
    - text: "{label}: the shop lists {name} without it."
  utter_fact_unknown:
    - text: The shop doesn't list the {label} of {name}.
  utter_fact_not_found:
    - text: I can't find that in what the shop lists.
  utter_not_listed:
    - text: The shop doesn't list {label}.
  utter_not_listed_popularity:
    - text: I have no sales figures for these, so I can't say what's most popular.
  utter_not_listed_discount:
    - text: None of these is marked as reduced.
  utter_not_listed_release_date:
    - text: The shop doesn't list release dates or years, so I can't go by how new a product is.
  utter_mention:
    - text: 'For {name}, the shop says: "{quote}"'
  utter_check_yes:
    - text: Yes. {fact}
  utter_check_no:
    - text: No. {fact}
  utter_in_stock:
    - text: "{name} is available to order."
  utter_stock_count:
    - text: The shop has {count} of {name} in stock.
  utter_comparison:
    - text: Here they are side by side.
  utter_extremes:
    - text: The {label} is lowest on {lowest}, and highest on {highest}.
  utter_no_difference:
    - text: "They don't differ in {label}: {value}."
  utter_nothing_to_compare:
    - text: I need at least two products to compare. Tell me what you're after, and I'll find some.
  utter_which_product:
    - text: Which one do you mean?
  utter_no_product_yet:
    - text: I'm not sure which product you mean. Tell me its name, or let's find one first.
  utter_stray:
    - text: I can't tell which product you mean by "{words}".
  utter_no_longer_sold:
    - text: Sorry, that one is no longer available.
  utter_why:
    - text: "Here's why I'd consider {name}:\n{reasons}"
  utter_why_wishes:
    - text: "It meets your wishes: {wishes}"
  utter_why_but:
    - text: "But note: {caveat}"
  utter_why_no_reason:
    - text: I have little to go on for {name} yet. Tell me what matters to you, and I'll choose better.
  utter_advice:
    - text: I'd go for {name}. Shall I add it to your cart?
  utter_offer_to_add:
    - text: Shall I add {name} to your cart?
  utter_meaning:
    - text: "{meaning}"
  utter_unknown_term:
    - text: Sorry, I don't have an explanation for that.

  # The cart
  utter_added:
    - text: I've added {name} to your cart, at {price}.
  utter_added_several:
    - text: Your cart now has {count} × {name}, at {price} each.
  utter_quantity_set:
    - text: Your cart now has {count} × {name}.
  utter_removed:
    - text: I've taken {name} out of your cart.
  utter_stock_limit:
    - text: I can only offer {count} of {name}, so that's how many are in your cart.
  utter_which_choice:
    - text: Which {label} would you like for {name}?
  utter_which_variant:
    - text: Which version of {name} would you like?
  utter_variant_missing:
    - text: Sorry, {name} isn't available that way ({wish}).
  utter_which_line:
    - text: Which one in your cart do you mean?
  utter_not_in_cart:
    - text: I don't see that in your cart. Do you mean one of these?
  utter_how_many:
    - text: How many would you like?
  utter_cart:
    - text: Your cart comes to {total}.
  utter_cart_line:
    - text: "{count} × {name}"
  utter_cart_empty:
    - text: Your cart is empty.
  utter_cart_full:
    - text: A cart holds up to {count} different things. Please check out or remove something first.
  utter_cart_sold_out:
    - text: Sorry, I've had to take out what is no longer available ({count} in all).
  utter_anything_else:
    - text: Is there anything else you need?
  utter_checkout:
    - text: Your cart comes to {total}. The shop's checkout will take it from here.
  utter_checkout_by_page:
    - text: Your cart comes to {total}. You can buy each item on its own page.
  utter_checkout_by_person:
    - text: Your cart comes to {total}. I can't send it to a checkout from here, but I can pass it to a person at the shop.
  utter_close_cart:
    - text: It looks as if you've found what you came for. Ready to check out?
  utter_close_product:
    - text: "Before I ask any more: could {name} be the one?"

  # Suggestions
  utter_suggest_paired:
    - text: The shop recommends {name} to go with {other}.
  utter_suggest_bought_together:
    - text: "{name} is often bought together with {other}."
  utter_suggest_bought_before:
    - text: Do you need {name} again?
  utter_suggest_bought_next:
    - text: Customers with orders like yours went on to buy {name}.
  utter_suggest_bestseller:
    - text: "{name} is one of our bestsellers."
  utter_suggest_suggested:
    - text: You might also like {name}.
  utter_no_suggestion:
    - text: I have nothing in particular to suggest yet.
  utter_declined:
    - text: No problem.

  # The shop's terms, orders, and a person. The terms themselves are under `policies` in shop.yml.
  utter_policy:
    - text: "{policy}"
  utter_demo_policy:
    - text: This is a demo shop, so nothing is charged, shipped or returned.
  utter_no_shipping_policy:
    - text: I don't have the shop's shipping terms, but a person can tell you.
  utter_no_returns_policy:
    - text: I don't have the shop's terms for returns, but a person can tell you.
  utter_no_payment_policy:
    - text: I take no payments, and I don't have the shop's payment terms. A person can tell you.
  utter_no_warranty_policy:
    - text: I don't have the shop's warranty terms, but a person can tell you.
  utter_about_shop:
    - text: I only know the shop's products and terms, not its address or opening hours. A person can tell you.
  utter_orders:
    - text: "Here's what I have for you:\n{orders}"
  utter_order:
    - text: "Order {id}: {status}"
  utter_order_dated:
    - text: "Order {id}, of {date}: {status}"
  utter_order_goods:
    - text: "{order} ({goods})"
  utter_status_unknown:
    - text: I have no status for it
  utter_no_orders:
    - text: I don't see any order on your account yet.
  utter_no_guest_orders:
    - text: I don't see an order from this chat. If you ordered with an account, log in and I'll look there.
  utter_ask_contact:
    - text: I've passed this conversation to the shop, and a person can reply here. In case you've left by then, what e-mail address or phone number can they reach you on?
  utter_staff_joined:
    - text: Someone from the shop has joined us, so I'll leave you with them.
  utter_staff_left:
    - text: This is the shop's assistant again. Tell me if there's anything else you're looking for.
  utter_staff_away:
    - text: Nobody from the shop has answered yet. They have your message and can still reply here. Meanwhile, I'm back if you need me.
  utter_contact_noted:
    - text: Thank you. The shop has this conversation, and can reach you on {contact}.
  utter_contact_unasked:
    - text: I can't look anyone up by their contact details. If you'd like the shop to get in touch, ask for a person.

  # The survey, the profile and the persona. Their questions are in data/personas.yml.
  utter_survey_question:
    - text: "{place} of {count}: {question}"
  utter_profile_first_question:
    - text: Thank you! A little about you helps too, and it's all optional. {question}
  utter_profile_forgotten:
    - text: "Done. I've taken this out of your profile: {lines}."
  utter_profile_opening:
    - text: A little about you helps me advise you, and it's all optional. {question}
  utter_profile_question:
    - text: "{question}"
  utter_survey_done:
    - text: Thank you! Your shopping style is "{title}", and I'll advise you that way.
  utter_profile_noted:
    - text: Thank you. My best guess at your shopping style is "{title}".
  utter_thanks_for_telling:
    - text: Thank you.
  utter_which_persona:
    - text: Which style suits you best?
  utter_persona_chosen:
    - text: Done. Your shopping style is now "{title}".
  utter_persona_released:
    - text: Done. I'll go by what you tell me and what you do.
  utter_persona_none:
    - text: I haven't placed you in a shopping style yet.
  utter_persona_was_chosen:
    - text: Your shopping style is "{title}", because you chose it.
  utter_persona_why:
    - text: 'I take your shopping style to be "{title}". What I went by: {reasons}.'

  # Accounts and data
  utter_form_login:
    - text: Log in with this form. Please don't type your password in the chat.
  utter_form_register:
    - text: Create your account with this form. Please don't type your password in the chat.
  utter_form_reset:
    - text: You can set a new password with this form.
  utter_already_signed_in:
    - text: You're already signed in.
  utter_not_signed_in:
    - text: You aren't signed in.
  utter_signed_out:
    - text: You're signed out.
  utter_how_to_link:
    - text: Log in through the chat on the shop's website, say "link my account" there, and send me the code that you get.
  utter_sign_in_to_link:
    - text: Log in first, and then I can link another app to your account.
  utter_link_code:
    - text: "Send this code to the shop's chat in the other app within ten minutes: {code}. Don't give it to anyone else."
  utter_link_linked:
    - text: This chat is now linked to your account, with your cart and your shopping style.
  utter_link_wrong:
    - text: That code is wrong or has expired.
  utter_link_locked:
    - text: That's too many tries. Please wait a while, and ask for a new code.
  utter_link_signed_in:
    - text: This chat already belongs to an account. Say "log out" first.
  utter_data:
    - text: This is what I hold about you.
  utter_data_email:
    - text: E-mail address
  utter_data_style:
    - text: Shopping style
  utter_data_surveyed:
    - text: What the survey found
  utter_data_segment:
    - text: Grouped with customers whose
  utter_data_orders:
    - text: Orders
  utter_data_cart:
    - text: Things in your cart
  utter_data_activity:
    - text: Products shown, opened or added
  utter_data_conversations:
    - text: Conversations
  utter_export:
    - text: Here is a copy of your data. The link works for ten minutes.
  utter_confirm_erase:
    - text: This erases your account, profile, cart, history and conversations, and can't be undone. Shall I?
  utter_erased:
    - text: Done. I've erased all that I held about you.

  # Buttons and links
  utter_option_skip:
    - text: I don't mind
  utter_option_show:
    - text: Show me now
  utter_option_back:
    - text: Back
  utter_option_restart:
    - text: Start over
  utter_option_other:
    - text: Something else
  utter_option_neither:
    - text: None of those
  utter_option_not_that:
    - text: "No"
  utter_option_more:
    - text: None of these
  utter_option_others:
    - text: Show me others
  utter_option_compare:
    - text: Compare
  utter_option_similar:
    - text: More like this
  utter_option_add:
    - text: Add to cart
  utter_option_details:
    - text: Details
  utter_option_remove:
    - text: Remove {name}
  utter_option_checkout:
    - text: Check out
  utter_option_keep_shopping:
    - text: Keep shopping
  utter_option_decline:
    - text: No thanks
  utter_option_not_yet:
    - text: Not yet
  utter_option_person:
    - text: Talk to a person
  utter_option_no_contact:
    - text: I'd rather not
  utter_option_survey:
    - text: Find my style
  utter_option_pass:
    - text: Skip
  utter_option_end_survey:
    - text: Back to shopping
  utter_option_profile:
    - text: A little about me
  utter_option_no_persona:
    - text: You decide
  utter_option_choose_persona:
    - text: Choose a style
  utter_option_log_in:
    - text: Log in
  utter_option_log_out:
    - text: Log out
  utter_option_export:
    - text: Download my data
  utter_option_erase:
    - text: Erase my data
  utter_option_confirm_erase:
    - text: Yes, erase it all
  utter_option_keep:
    - text: No, keep it
  utter_link_checkout:
    - text: Go to checkout
  utter_link_tracking:
    - text: Track order {id}

  # Parts of sentences
  utter_labelled:
    - text: "{label}: {value}"
  utter_variant:
    - text: "{name} ({choices})"
  utter_value_yes:
    - text: "Yes"
  utter_value_no:
    - text: "No"
  utter_value_unknown:
    - text: Not listed
  utter_wish_not:
    - text: not {value}
  utter_wish_at_least:
    - text: "{min} or more"
  utter_wish_since:
    - text: "{min} or later"
  utter_wish_at_most:
    - text: up to {max}
  utter_wish_under:
    - text: under {max}
  utter_wish_between:
    - text: "{min} to {max}"
  utter_order_lowest:
    - text: lowest {label} first
  utter_order_highest:
    - text: highest {label} first
  utter_order_marked:
    - text: those marked "{label}" first
  utter_order_newest:
    - text: newest first
  utter_order_oldest:
    - text: oldest first
  utter_list_and:
    - text: "{items} and {last}"
  utter_list_or:
    - text: "{items} or {last}"
  utter_list_more:
    - text: "{items} and {count} more"
