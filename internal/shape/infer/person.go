package infer

import (
	"slices"

	"github.com/fairtable/fairtable/internal/lazy"
)

// The commonest names, less those that are words too: Mark, Max, Eve, 高 and 余.
var (
	givenNames = set(`aaron abigail ahmed alex alexander alice amanda amy andrew angela ann anna anne anthony ashley barbara ben benjamin betty bob
		brandon brian carl carlos carol catherine charles charlie charlotte chloe chris christopher claire daniel dave david deborah diana donald
		edward elena elizabeth ella emily emma eric erin ethan fatima fiona fred gary george greg hannah hans harry heidi helen henry ian isabella
		ivan jack jacob james jane janet jason jeff jennifer jenny jessica jim joe john jonathan jose joseph joshua juan judy julie justin karen kate
		kelly kenneth kevin larry laura lauren liam lily linda lisa lucas lucy luis mallory margaret maria mary matt matthew melissa mia michael
		michelle mike mohammed nancy nathan nicholas nicole noah oliver olivia omar patricia patrick paul peggy peter priya rachel rebecca richard
		robert ryan sam samantha samuel sandra sara sarah scott sophia sophie stephanie stephen steve steven susan thomas tim timothy tina tom tony
		trent tyler victor victoria walter wendy william zoe`)
	pinyinName  = lazy.Regexp(`^(?:(?:zhang|wang|zhao|huang|zhou|chen|yang|liu)[a-z]{0,9}|li(?:si|lei|wei|ming|hua)|xiao(?:ming|hong))$`)
	chineseName = lazy.Regexp(`^(?:[小老阿]` + surname + `|小[明红]|(?:欧阳|司马|诸葛|上官|` + surname + `)\p{Han}{1,2})$`)
	ofTheWeek   = lazy.Regexp(`^周[一二三四五六日天末边报岁长]`)
)

const surname = `[王李张刘陈杨黄赵吴周徐孙马朱胡郭林罗郑梁谢宋唐许韩冯邓曹彭曾肖袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔谭汪廖贾韦邹孟熊秦邱尹薛闫侯陶郝龚邵]`

// isPerson reports whether text has a common name in it, as alice, bob_smith and 张三 do.
func isPerson(text string) bool {
	return !endsInFieldWord(text) && slices.ContainsFunc(wordsOf(text), func(word string) bool {
		return givenNames()[word] || pinyinName.MatchString(word) || chineseName.MatchString(word) && !ofTheWeek.MatchString(word)
	})
}
