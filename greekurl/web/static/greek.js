// The page's words in Greek, one on each line after its English. They are model-written.

const WORDS = `
What to read = Τι θα διαβαστεί
One URL = Ένα URL
A list = Λίστα
A migration = Μεταφορά
A page = Σελίδα
Type or paste a URL = Γράψτε ή επικολλήστε ένα URL
Keywords: = Λέξεις-κλειδιά:
Readings = Αναγνώσεις
No line of a lexicon gives just this reading. = Καμία γραμμή λεξικού δεν δίνει ακριβώς αυτή την ανάγνωση.
To read these letters so wherever they are a whole word, add this to your = Για να διαβάζονται πάντα έτσι αυτά τα γράμματα ως λέξη, προσθέστε αυτό στο
file = αρχείο σας
Category = Κατηγορία
Lattice = Πλέγμα
every candidate word, with the chosen reading on top = όλες οι υποψήφιες λέξεις, με την επιλεγμένη ανάγνωση επάνω
Only the first {} characters are drawn. = Σχεδιάζονται μόνο οι πρώτοι {} χαρακτήρες.
lemma: {} = λήμμα: {}
{}, from {} = {}, από: {}
{}: too little evidence = {}: δεν αρκούν τα στοιχεία
Flagged: {} = Σήμανση: {}
({} likely to be a Greek URL) = (πιθανότητα {} να είναι ελληνικό URL)
Site = Ιστότοπος
Page = Σελίδα
guessed = εικασία
name = όνομα
acronym = ακρωνύμιο
number = αριθμός
identifier = κωδικός
unknown = άγνωστη
quantity = ποσότητα
Paste a page's HTML = Επικολλήστε το HTML μιας σελίδας
Keyphrases = Φράσεις-κλειδιά
Choose phrases to collect them here = Διαλέξτε φράσεις για να μαζευτούν εδώ
confidence {} = βεβαιότητα {}
none found = δεν βρέθηκε καμία
Nothing that you enter is fetched. A migration is kept in this browser until you forget it. = Καμία διεύθυνση δεν ανοίγεται. Η μεταφορά μένει σε αυτό το πρόγραμμα περιήγησης ώσπου να τη σβήσετε.
OpenAPI description = Περιγραφή OpenAPI

Paste URLs or a table, or drop an export here: CSV, a workbook, a zip, a sitemap or a log = Επικολλήστε URL ή πίνακα, ή αφήστε εδώ ένα αρχείο: CSV, Excel, zip, sitemap ή log
Paste queries or old URLs, or drop their export here = Επικολλήστε αναζητήσεις ή παλιά URL, ή αφήστε εδώ το αρχείο τους
A file of URLs = Αρχείο με URL
A file of queries or old URLs = Αρχείο με αναζητήσεις ή παλιά URL
Column = Στήλη
column {} = στήλη {}
choose one = διαλέξτε
Encoding = Κωδικοποίηση
cp1253 (Greek Excel) = cp1253 (ελληνικό Excel)
the pasted list = επικολλημένη λίστα
{} rows in {} = {} γραμμές: {}
1 row in {} = 1 γραμμή: {}
, from the column “{}” = , από τη στήλη «{}»
{} is over the limit of 50 MB; use the command line = Το {} ξεπερνά το όριο των 50 MB. Χρησιμοποιήστε τη γραμμή εντολών.
{} has changed or moved; choose it again = Το {} άλλαξε ή μετακινήθηκε. Διαλέξτε το ξανά.
The server is not answering. Is greekurl serve still running? = Ο διακομιστής δεν απαντά. Τρέχει ακόμη το greekurl serve;
The server failed, with status {}. = Ο διακομιστής απέτυχε, με κωδικό {}.
Stop = Διακοπή
Stopped. Choose a job or a file to start again. = Διακόπηκε. Διαλέξτε εργασία ή αρχείο για να ξεκινήσει πάλι.
Opening the list = Άνοιγμα της λίστας
Reading = Ανάγνωση
Judging sites = Κατάταξη των ιστοτόπων
Comparing slugs with titles = Σύγκριση διευθύνσεων και τίτλων
Matching = Αντιστοίχιση
Finding successors = Αναζήτηση των νέων σελίδων
{} of {} = {} από {}

What to do with the list = Τι θα γίνει με τη λίστα
Keywords = Λέξεις
Categories = Κατηγορίες
Sites = Ιστότοποι
Audit = Έλεγχος
Match = Αντιστοίχιση
Weigh by = Βάρος
nothing = κανένα
none = κανένα
Model = Μοντέλο
sites says what a site is; content, what a page is about; pages, a news section = sites: τι είναι ο ιστότοπος· content: το θέμα της σελίδας· pages: η ειδησεογραφική ενότητα
Each site is judged by its name and all its pages. = Κάθε ιστότοπος κρίνεται από το όνομά του και από όλες τις σελίδες του.
Titles = Τίτλοι
Choose the column that has the pages' titles. = Διαλέξτε τη στήλη με τους τίτλους των σελίδων.
An audit needs a column of titles, and this list has none. = Ο έλεγχος χρειάζεται στήλη με τίτλους, και η λίστα δεν έχει.
Top keywords = Συχνότερες λέξεις
Matches = Αντιστοιχίσεις
by {} = κατά {}
by number of URLs = κατά πλήθος URL
by number of sites = κατά πλήθος ιστοτόπων
by number of queries = κατά πλήθος αναζητήσεων
Filter = Φίλτρο
Filter, in Greek or Greeklish = Φίλτρο, στα ελληνικά ή σε greeklish
Which rows = Ποιες γραμμές
All rows = Όλες οι γραμμές
All columns = Όλες οι στήλες
Flagged or sensitive = Με σήμανση ή ευαίσθητο θέμα
Unanswered = Αναπάντητες
Pages compete = Ανταγωνίζονται σελίδες
← Previous = ← Προηγούμενες
Next → = Επόμενες →
{}–{} of {} = {}–{} από {}
, filtered from {} = , σε σύνολο {}
No row fits the filter = Καμία γραμμή δεν ταιριάζει στο φίλτρο
Download CSV = Λήψη CSV
Workbook = Αρχείο Excel
Report page = Αναφορά σε σελίδα
Report workbook = Αναφορά σε Excel
Redirects for the suggestions = Ανακατευθύνσεις για τις προτάσεις
Download the map = Λήψη ανακατευθύνσεων
Format = Μορφή
Rules in the map: {}. = Κανόνες στο αρχείο: {}.
 {} got no rule, such as {} =  Χωρίς κανόνα έμειναν {}, όπως το {}
Confidence = Βεβαιότητα
Score = Βαθμός
Flags = Σημάνσεις
Sensitive = Ευαίσθητα θέματα
Evidence = Στοιχεία
URLs = Πλήθος URL
Deciding pages = Σελίδες που έκριναν
no answer = χωρίς απάντηση
Severity = Σοβαρότητα
Findings = Ευρήματα
Suggested slug = Προτεινόμενο slug
error = σφάλμα
warning = προειδοποίηση
note = σημείωση
not audited = δεν ελέγχθηκε
no finding = κανένα εύρημα
it has no title = δεν έχει τίτλο
Query = Αναζήτηση
Best URL = Καλύτερο URL
Intent = Πρόθεση
Corrected = Διορθώσεις
Other URLs = Άλλα URL
Missing topic = Θέμα που λείπει
Nearest page = Πλησιέστερη σελίδα
answered = απαντήθηκε
no page answers it = καμία σελίδα δεν απαντά
no page on {} = καμία σελίδα για: {}
buy = αγορά
learn = πληροφορία
place = τόπος
brand = επωνυμία

The old site: paste or drop its URLs, best with titles and clicks = Ο παλιός ιστότοπος: επικολλήστε ή αφήστε τα URL του, καλύτερα με τίτλους και κλικ
The new site: paste or drop its URLs or its sitemap = Ο νέος ιστότοπος: επικολλήστε ή αφήστε τα URL ή το sitemap του
The old site = Ο παλιός ιστότοπος
The new site = Ο νέος ιστότοπος
{} of the weight is covered = Καλύπτεται το {} του βάρους
{} of the URLs are covered = Καλύπτεται το {} των URL
↑ ↓ move · Enter accepts · 1 to 4 choose · N no redirect · E another URL · U undoes = ↑ ↓ κίνηση · Enter αποδοχή · 1 ως 4 επιλογή · N καμία ανακατεύθυνση · E άλλο URL · U αναίρεση
In doubt = Αμφίβολες
To review = Για έλεγχο
With no successor = Χωρίς νέα σελίδα
Sure = Σίγουρες
sure = σίγουρη
live = υπάρχει ακόμη
review = για έλεγχο
accepted = εγκρίθηκε
refused = απορρίφθηκε
No redirect = Καμία ανακατεύθυνση
Another URL = Άλλο URL
Forget this migration = Διαγραφή της μεταφοράς
Forget both lists and all your decisions? = Να σβηστούν οι δύο λίστες και όλες οι αποφάσεις σας;
This browser has no room for more decisions. Download the workbook, which has them all. = Δεν υπάρχει χώρος για άλλες αποφάσεις. Κατεβάστε το αρχείο Excel, που τις έχει όλες.
This browser could not keep the lists. After a reload, drop them again and your decisions come back. = Οι λίστες δεν αποθηκεύτηκαν. Μετά από ανανέωση δώστε τις ξανά, και οι αποφάσεις σας θα επανέλθουν.

adult = ενηλίκων
gambling = τυχερά παιχνίδια
harm = θάνατοι και καταστροφές
crime = έγκλημα
terrorism = τρομοκρατία
weapons = όπλα
drugs = ναρκωτικά
agriculture = γεωργία
associations = σύλλογοι
beauty = ομορφιά
betting = στοίχημα
cars = αυτοκίνητο
culture = πολιτισμός
economy = οικονομία
education = εκπαίδευση
entertainment = ψυχαγωγία
finance = χρηματοοικονομικά
food = φαγητό
government = δημόσιο
health = υγεία
home = σπίτι
industry = βιομηχανία
jobs = εργασία
lifestyle = τρόπος ζωής
news = ειδήσεις
pets = κατοικίδια
politics = πολιτική
professional services = επαγγελματικές υπηρεσίες
property = ακίνητα
religion = θρησκεία
shopping = αγορές
society = κοινωνία
sports = αθλητικά
technology = τεχνολογία
trades = τεχνίτες
transport = μεταφορές
travel = ταξίδια
weather = καιρός
world = κόσμος
`;

export const GREEK = new Map(WORDS.split("\n").filter(Boolean).map((line) => line.split(" = ")));

// A redirect's reason, phrase by phrase. Each key is a regular expression.
export const GREEK_REASONS = {
  "^the id (\\S+) and ": "ο κωδικός \\1 και ",
  "^the id ": "ο κωδικός ",
  "the same words": "οι ίδιες λέξεις",
  "most of its words": "οι περισσότερες λέξεις της",
  "some of its words": "μερικές λέξεις της",
  "the same path": "η ίδια διαδρομή",
  "the home page": "η αρχική σελίδα",
  "the (\\w+) page(?=$|,)": "η σελίδα «\\1»",
  ", but another page fits too": ", αλλά ταιριάζει και άλλη σελίδα",
  "the nearest page is another size, colour or model": "η πλησιέστερη σελίδα είναι άλλο μέγεθος, χρώμα ή μοντέλο",
  "no page is like it": "καμία σελίδα δεν της μοιάζει",
  "; this is its category": "· αυτή είναι η κατηγορία της",
  "it is on the new site": "υπάρχει στον νέο ιστότοπο",
};
