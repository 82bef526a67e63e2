package cards

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/lang"
)

// maxText is far above the longest way to write a hand.
const maxText = 500

// spellings turns the longer ways to write a card into its one letter.
var spellings = strings.NewReplacer(
	"10", "T",
	"小王", "B", "小鬼", "B", "SMALL JOKER", "B", "LITTLE JOKER", "B", "BLACK JOKER", "B",
	"大王", "R", "大鬼", "R", "BIG JOKER", "R", "RED JOKER", "R",
	"王炸", "BR", "火箭", "BR", "双王", "BR", "大小王", "BR", "ROCKET", "BR",
)

var jokerPairs = strings.NewReplacer("BJ", "B", "RJ", "R")

// letters has each rank's letter at its place.
const letters = "3456789TJQKA2BR"

// Parse reads cards as people and models write them: in any order or case, run
// together or apart, ten as 10 or T, and the jokers as B and R, BJ and RJ, or
// by name in either language. Suit signs are passed over.
func Parse(text string) (Set, error) {
	if len(text) > maxText {
		return Set{}, lang.Errorf("the cards take more than %d bytes to write", "牌写得太长，超过了 %d 字节", maxText)
	}
	words := strings.FieldsFunc(strings.ToUpper(width.Fold.String(text)), separates)
	words = strings.Fields(spellings.Replace(strings.Join(words, " ")))
	for i, word := range words {
		if word == "BJ" || word == "RJ" {
			words[i] = word[:1]
		}
	}
	// Inside a longer word BJ is a joker, unless only a joker and a jack make a
	// play, as in 3333BJ. The two readings are never both plays.
	spelt := strings.Join(words, " ")
	if s, err := count(spelt); err == nil {
		if _, ok := Classify(s); ok {
			return s, nil
		}
	}
	return count(jokerPairs.Replace(spelt))
}

func separates(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",、;+-_|/.。'\"`[]()带♠♥♦♣♤♡♢♧\ufe0f", r)
}

func count(spelt string) (Set, error) {
	var row Row
	for _, letter := range strings.ReplaceAll(spelt, " ", "") {
		r := strings.IndexRune(letters, letter)
		if r < 0 {
			return Set{}, lang.Errorf(
				"%q is not a card; the cards are 3 4 5 6 7 8 9 10 J Q K A 2, B (small joker) and R (big joker), without suits",
				"%q 不是牌；牌面是 3 4 5 6 7 8 9 10 J Q K A 2、小王（B）、大王（R），不用写花色", string(letter))
		}
		row = append(row, Rank(r))
	}
	if len(row) > Deck().Len() {
		return Set{}, lang.Errorf("%d cards are more than the deck has", "%d 张牌比一整副还多", len(row))
	}
	return row.Set(), nil
}
