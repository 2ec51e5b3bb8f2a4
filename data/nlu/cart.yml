# The cart, the order and the shop's terms.
# The examples are made up and model-labelled.
version: "3.1"

nlu:
  - intent: add_to_cart
    examples: |
      - add to cart
      - add it to my cart
      - add the second one
      - put the first one in my basket
      - I'll take it
      - I'll take the Samsung
      - I'll have two of the last one
      - buy the third one
      - I want to buy this one
      - add 3 of those
      - I'll go with number 2
      - get me that one
      - order the first one
      - add the red one in size M
      - add both
      - I will take the cheaper one, thanks
      - add to bag
      - I'd like to purchase that one
      - add another one
      - one more of those
      - I'll choose the second one, thanks for helping
      - the first looks great, please order it for me
      - place an order for the third one
      - I think I'll take that, thank you
      - can you put two in my cart
      - sold, I'll have it
      - add the Galaxy S21 to my cart
      - add 5 of the HDMI cable
      - give me the first one
      - I want the last one in my basket
      - buy it
      - let's go with the Sony
      - I'll get number three
      - chuck it in the basket

  - intent: remove_from_cart
    examples: |
      - remove it from my cart
      - remove the cable
      - take the TV out of my basket
      - delete the second item
      - I don't want the case any more
      - empty my cart
      - clear the basket
      - remove everything from the cart
      - take that out
      - cancel the last item
      - drop the charger from my order
      - remove one of them
      - take the mount out
      - get rid of the second thing in my cart
      - actually, don't add that
      - I changed my mind about the charger, remove it
      - delete it
      - remove the first one

  - intent: change_quantity
    examples: |
      - make it two
      - change the quantity to 3
      - I only need one of those
      - make that 4 of them
      - set the cables to 2
      - update the quantity
      - I want three of them instead
      - quantity 5
      - just one, not two
      - can I have 2 of the mount in my cart
      - make it 3
      - two please, not one
      - increase it to five
      - lower the quantity to one
      - change that to a dozen
      - double it

  - intent: show_cart
    examples: |
      - show my cart
      - cart
      - what's in my basket
      - view cart
      - my bag
      - what have I added
      - what's my total
      - how much is it altogether
      - let me see my cart
      - what am I buying so far
      - open the basket
      - what's in my cart
      - basket
      - show me my basket please
      - how much do I owe
      - did you add it
      - total?
      - what does that come to

  - intent: checkout
    examples: |
      - checkout
      - check out
      - I'm ready to pay
      - take me to the checkout
      - place my order
      - let me pay
      - proceed to payment
      - finish my order
      - I'm done, how do I buy these
      - complete the purchase
      - pay now
      - send me the checkout link
      - that's everything, check me out
      - that's good, can you help me place the order now
      - I'd like to order now
      - where do I pay
      - how do I check out
      - go to checkout
      - ready to buy
      - let's finish up and pay
      - buy everything in my cart

  - intent: ask_suggestion
    examples: |
      - what goes with it
      - what goes well with this
      - do I need anything else with that
      - any accessories for it?
      - what do others buy with it
      - am I missing something
      - what do I need?
      - what should I buy next
      - what do I usually get
      - same as last time
      - my usual
      - reorder what I bought before
      - anything for me today?
      - what am I running out of
      - recommend something based on my orders

  - intent: ask_shipping
    examples: |
      - what's the cheapest delivery option
      - how much is shipping
      - do you deliver
      - how long does delivery take
      - is delivery free
      - do you ship to Canada
      - when would it arrive
      - what are the delivery options
      - can I get it by Friday
      - is there express shipping
      - can I collect it in store
      - postage costs?
      - shipping policy
      - what does delivery cost
      - how fast can you ship
      - do you post abroad
      - is there free shipping over a certain amount
      - which courier do you use
      - how soon can it get here

  - intent: ask_returns
    examples: |
      - can I return it
      - what's your returns policy
      - how do I send something back
      - can I get a refund
      - what if it doesn't fit
      - do you do exchanges
      - how long do I have to return an item
      - are returns free
      - I want my money back
      - what if I change my mind
      - how do returns work
      - can I swap it for another size later
      - it arrived damaged, can I send it back
      - refund policy
      - is there a money-back guarantee

  - intent: ask_payment
    examples: |
      - how can I pay
      - which payment methods do you accept
      - do you take PayPal
      - can I pay by card
      - can I pay in instalments
      - is there financing
      - cash on delivery?
      - do you accept Apple Pay
      - is payment secure
      - do you have a coupon code
      - do you do finance
      - is EMI available
      - can I pay monthly
      - do you take Klarna
      - COD?
      - is there a student discount
      - any promo codes
      - do you price match
      - do you accept gift cards
      - is VAT included

  - intent: ask_warranty
    examples: |
      - what's your warranty policy
      - do your products come with a guarantee
      - what if it breaks
      - how do I make a warranty claim
      - do you do repairs
      - is there an extended warranty
      - what does the warranty cover
      - how does the guarantee work

  - intent: ask_shop
    examples: |
      - what are your opening hours
      - where are you located
      - do you have a physical store
      - are you open on Sunday
      - what's your address
      - when do you close
      - can I visit your showroom
      - where is the shop based
      - is there a branch near me
      - can I come and try it in person

  - intent: order_status
    examples: |
      - where is my order?
      - track my order
      - has my order shipped
      - order status
      - when will my order arrive
      - my parcel hasn't come
      - what happened to order 1042
      - show my orders
      - did my order go through
      - I'm still waiting for my package
      - what did I order
      - do you have a tracking number for me
      - where's my stuff
      - any news on my delivery
      - I ordered last week and nothing has arrived
      - status of order #5531
      - has it been dispatched yet
      - check my last order
      - what did I buy last time
      - what have I bought from you before

  - intent: ask_person
    examples: |
      - talk to a person
      - I want to speak to a human
      - can I talk to someone real
      - customer service
      - get me an agent
      - human please
      - let me speak to the manager
      - I need real help from staff
      - can someone call me
      - contact the shop
      - I have a complaint
      - operator
      - is anyone there I can talk to
      - how do I reach you by phone
      - I want to cancel my order
      - is there a real person I can chat with
      - put me through to somebody
      - I'd like to talk to your staff
      - this isn't helping, get me a human
      - can I email someone
      - speak to support
      - live agent

  - intent: give_contact
    examples: |
      - my email is sam@example.com
      - you can reach me at kim@example.org
      - lee@example.net
      - call me on 555 0100
      - my number is +44 7700 900123
      - phone me at 020 7946 0000
      - write to me at shopper@example.com
      - here's my phone: 555-0199
