BEGIN TRANSACTION;
CREATE TABLE adoption (
	feed TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	stamp BIGINT NOT NULL, 
	PRIMARY KEY (feed, locale)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE attempt (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	base BIGINT NOT NULL, 
	generation_id BIGINT NOT NULL, 
	ruleset BIGINT NOT NULL, 
	"key" BLOB NOT NULL, 
	revision INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	fault TEXT NOT NULL, 
	output TEXT NOT NULL, 
	violations TEXT NOT NULL, 
	forgiven BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL
);
CREATE TABLE awaited_move (
	locale TEXT NOT NULL, 
	category TEXT NOT NULL, 
	generation_id BIGINT NOT NULL, 
	PRIMARY KEY (locale, category)
);
CREATE TABLE batch (
	name TEXT NOT NULL, 
	run TEXT NOT NULL, 
	file_id TEXT, 
	remote_id TEXT, 
	generation_id BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE batch_line (
	batch TEXT NOT NULL, 
	name TEXT NOT NULL, 
	asks TEXT NOT NULL, 
	reserved_tokens BIGINT NOT NULL, 
	reserved_cost DOUBLE NOT NULL, 
	PRIMARY KEY (batch, name)
);
CREATE TABLE budget (
	name TEXT NOT NULL, 
	tokens BIGINT NOT NULL, 
	cost DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE category (
	feed TEXT NOT NULL, 
	name TEXT NOT NULL, 
	fields BIGINT NOT NULL
);
INSERT INTO "category" VALUES('products.csv','Clothes',3);
INSERT INTO "category" VALUES('products.csv','Kitchen',7);
CREATE TABLE edition (
	id BIGINT NOT NULL, 
	locale TEXT NOT NULL, 
	generation_id BIGINT NOT NULL, 
	stamp BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "edition" VALUES(1992535490761141564,'de',-7889790155616467120,-4024456661472882019);
CREATE TABLE feed (
	name TEXT NOT NULL, 
	snapshot TEXT NOT NULL, 
	reading TEXT NOT NULL, 
	options TEXT NOT NULL, 
	source_locale TEXT NOT NULL, 
	format TEXT NOT NULL, 
	bytes BIGINT NOT NULL, 
	products BIGINT NOT NULL, 
	previous_products BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "feed" VALUES('products.csv','8b878587bd5fe26b0354bf02e5ba762f818c0795673a3d5984f3369e233f28e7','feeds 1, text 1','{"format":null,"source_locale":null,"encoding":"utf-8-sig","delimiter":null,"sheet":null,"items":null,"id":null,"category":null,"brand":null,"text":null,"include":[],"exclude":[],"max_length":{},"locale_codes":{},"ai_label":false}','en','shopify',474,2,0,1.79909673745323848724e+09);
CREATE TABLE field (
	id BIGINT NOT NULL, 
	feed TEXT NOT NULL, 
	product TEXT NOT NULL, 
	name TEXT NOT NULL, 
	item TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	category TEXT NOT NULL, 
	spelling BIGINT NOT NULL, 
	text_id BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "field" VALUES(1721643414087775969,'products.csv','kettle','Title','','title','Kitchen',-4384777235876599672,1);
INSERT INTO "field" VALUES(2614535304812529948,'products.csv','kettle','Body (HTML)','','description','Kitchen',2871702386240123356,2);
INSERT INTO "field" VALUES(-5677856837368672240,'products.csv','kettle','Type','','category','Kitchen',5165144342846683342,3);
INSERT INTO "field" VALUES(1686343151177783677,'products.csv','kettle','Option1 Name','','label','Kitchen',-2347233000480333348,4);
INSERT INTO "field" VALUES(6630123801136089576,'products.csv','kettle','Option1 Value','Red','attribute:color','Kitchen',6483841671511566349,5);
INSERT INTO "field" VALUES(9202667187368027004,'products.csv','kettle','SEO Title','','seo_title','Kitchen',6737928205944116448,6);
INSERT INTO "field" VALUES(-3818445208743445156,'products.csv','kettle','Option1 Value','Blue','attribute:color','Kitchen',-3435412906796184229,7);
INSERT INTO "field" VALUES(1048709213327395885,'products.csv','socks','Title','','title','Clothes',-5976477953799566642,8);
INSERT INTO "field" VALUES(-6640103409101637715,'products.csv','socks','Body (HTML)','','description','Clothes',-7781304782577170321,9);
INSERT INTO "field" VALUES(2206404934804391033,'products.csv','socks','Type','','category','Clothes',5392226405371920644,10);
CREATE TABLE finding (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	feed TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	product TEXT NOT NULL, 
	name TEXT NOT NULL, 
	item TEXT NOT NULL, 
	category TEXT NOT NULL, 
	state TEXT NOT NULL, 
	"check" TEXT NOT NULL, 
	output TEXT NOT NULL, 
	violations TEXT NOT NULL, 
	field_id BIGINT NOT NULL, 
	text_id BIGINT NOT NULL, 
	issue BIGINT NOT NULL, 
	weight BIGINT NOT NULL, 
	segment INTEGER
);
CREATE TABLE generation (
	id BIGINT NOT NULL, 
	prompt_version TEXT NOT NULL, 
	provider TEXT NOT NULL, 
	model TEXT NOT NULL, 
	options_json TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "generation" VALUES(-7889790155616467120,'v1','openai','stand-in','{}');
CREATE TABLE glossary (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	term TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	brand TEXT NOT NULL, 
	translation TEXT NOT NULL, 
	change TEXT NOT NULL, 
	at DOUBLE NOT NULL
);
INSERT INTO "glossary" VALUES(1,'kettle','de','','','Kessel','added',1.7990967374597158432e+09);
CREATE TABLE lease (
	"key" BLOB NOT NULL, 
	worker TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE owner (
	name TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE prompt (
	version TEXT NOT NULL, 
	text TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (version)
);
INSERT INTO "prompt" VALUES('v1','You translate an online shop''s catalog. Write as a native copywriter would, in the source''s tone, using the trade''s usual terms. Add and omit nothing. Keep every number, unit, currency, size and code; never convert. Keep brand and model names.',1.79909673745826840401e+09);
CREATE TABLE publication (
	feed TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	stamp BIGINT NOT NULL, 
	last_purchase BIGINT NOT NULL, 
	gaps BIGINT NOT NULL, 
	withheld BIGINT NOT NULL, 
	file_mark TEXT NOT NULL, 
	examples TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (feed, locale)
);
INSERT INTO "publication" VALUES('products.csv','de',7333224447727289805,-1,0,0,'520 1799096739.4276764','{"missing": [], "withheld": []}',1.79909673943618535995e+09);
CREATE TABLE rendering (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	edition_id BIGINT NOT NULL, 
	text_id BIGINT NOT NULL, 
	output TEXT NOT NULL
);
INSERT INTO "rendering" VALUES(1,1992535490761141564,1,'Alpina stéél Kessel');
INSERT INTO "rendering" VALUES(2,1992535490761141564,2,'<p>Hólds 1,5 L of wátér. Séé thé <a href="/care">cáré guide</a>. It is sáfé.</p><ul><li><b>Líd:</b> <span>Gláss</span></li><li>Mádé in U.S.A. Shíps to {country} fór fréé.</li></ul>');
INSERT INTO "rendering" VALUES(3,1992535490761141564,3,'Kítchén');
INSERT INTO "rendering" VALUES(4,1992535490761141564,4,'Cólór');
INSERT INTO "rendering" VALUES(5,1992535490761141564,5,'Réd');
INSERT INTO "rendering" VALUES(6,1992535490761141564,6,'Stéél Kessel fór thé stóvé');
INSERT INTO "rendering" VALUES(7,1992535490761141564,7,'Blúé');
INSERT INTO "rendering" VALUES(8,1992535490761141564,8,'Wóóllén sócks');
INSERT INTO "rendering" VALUES(9,1992535490761141564,9,'<p>Wárm ánd sóft. Líníng: Brúshéd fléécé wíth mésh pánéls</p>');
INSERT INTO "rendering" VALUES(10,1992535490761141564,10,'Clóthés');
CREATE TABLE review (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	locale TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	action TEXT NOT NULL, 
	feed TEXT NOT NULL, 
	product TEXT NOT NULL, 
	name TEXT NOT NULL, 
	item TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	source TEXT NOT NULL, 
	source_locale TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	note TEXT NOT NULL, 
	violations TEXT NOT NULL, 
	who TEXT NOT NULL, 
	text TEXT, 
	served TEXT, 
	field_id BIGINT NOT NULL, 
	undoes BIGINT, 
	generation_id BIGINT, 
	html BOOLEAN NOT NULL, 
	imported BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL
);
INSERT INTO "review" VALUES(1,'de','field','edit','products.csv','socks','Title','','title','Woollen socks','en','fd4547a37591039233bca8e16502e5e7c2722adc1d8db5874631fad4e9226ad7','','[]','reviewer','Wollsocken','Wóóllén sócks',1048709213327395885,NULL,-7889790155616467120,0,0,1.79909673940144920349e+09);
CREATE TABLE sample (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	locale TEXT NOT NULL, 
	product TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	output TEXT NOT NULL, 
	field_id BIGINT NOT NULL, 
	generation_id BIGINT NOT NULL, 
	at DOUBLE NOT NULL
);
CREATE TABLE slice (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	locale TEXT NOT NULL, 
	category TEXT NOT NULL, 
	generation_id BIGINT NOT NULL, 
	at DOUBLE NOT NULL
);
INSERT INTO "slice" VALUES(1,'de','Clothes',-7889790155616467120,1.79909673746224355698e+09);
INSERT INTO "slice" VALUES(2,'de','Kitchen',-7889790155616467120,1.79909673746224355698e+09);
CREATE TABLE spend (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	model TEXT NOT NULL, 
	generation_id BIGINT NOT NULL, 
	tokens_in BIGINT NOT NULL, 
	tokens_out BIGINT NOT NULL, 
	cache_read BIGINT NOT NULL, 
	cache_write BIGINT NOT NULL, 
	estimated_out BIGINT NOT NULL, 
	segments INTEGER NOT NULL, 
	judged INTEGER NOT NULL, 
	failed INTEGER NOT NULL, 
	mended INTEGER NOT NULL, 
	cost DOUBLE, 
	at DOUBLE NOT NULL
);
INSERT INTO "spend" VALUES(1,'f44cf57cd5874b74b5d064f652d6ed07','de','stand-in',-7889790155616467120,305,117,0,0,117,14,14,0,0,NULL,1.79909673874111866951e+09);
CREATE TABLE tally (
	feed TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	category TEXT NOT NULL, 
	state TEXT NOT NULL, 
	fields BIGINT NOT NULL
);
INSERT INTO "tally" VALUES('products.csv','de','Kitchen','translated',7);
INSERT INTO "tally" VALUES('products.csv','de','Clothes','approved',1);
INSERT INTO "tally" VALUES('products.csv','de','Clothes','translated',2);
CREATE TABLE text (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest BLOB NOT NULL, 
	source TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	brand TEXT NOT NULL, 
	source_locale TEXT NOT NULL, 
	html BOOLEAN NOT NULL, 
	max_length INTEGER NOT NULL, 
	segments INTEGER NOT NULL
);
INSERT INTO "text" VALUES(1,X'C0BAEBB83532A9FF0250EBB6AC4B0B03','Alpina steel kettle','283363d397d05b357a4cfc613097d5794eec60fe16f105f15fff42c30babf19e','title','Alpina','en',0,255,1);
INSERT INTO "text" VALUES(2,X'A69FD0B1636AE9E6BB7533A1BB3B55D1','<p>Holds 1.5 L of water. See the <a href="/care">care guide</a>. It is safe.</p><ul><li><b>Lid:</b> <span>Glass</span></li><li>Made in U.S.A. Ships to {country} for free.</li></ul>','141a1d3f7cea18932474901326c3a776c5e03bcf4c4d66bfee6bd6d277ac4211','description','Alpina','en',1,0,5);
INSERT INTO "text" VALUES(3,X'833D161209FBDB6C373F93E43515F9B7','Kitchen','d98e82ae3ccb80a7cf9dfef00d2817c91e5080e4a1684d473907ddb5271fd7e8','category','Alpina','en',0,255,1);
INSERT INTO "text" VALUES(4,X'E883905D83EDB6D152D537617700169C','Color','6b73191a0a4b67420e61d51c9f207c35277eaf18fbbf5beb52a320a23fe09653','label','Alpina','en',0,255,1);
INSERT INTO "text" VALUES(5,X'52B553A7B7E0DD19C05C9BEC0F1AD011','Red','ba19e9c3d5f49882ddaafed4f286a8a81491150426d321179270e27e74a89097','attribute:color','Alpina','en',0,255,1);
INSERT INTO "text" VALUES(6,X'59614F799E29793E1C676776AF2DE35F','Steel kettle for the stove','20f28105e7698aa7526d076673113135d0ad086101b0b298307dd86b9ee53b09','seo_title','Alpina','en',0,70,1);
INSERT INTO "text" VALUES(7,X'1B053E3DD6F362689D2B3CAB7C83780F','Blue','ec7d56a01607001e6401366417c5e2eb00ffa0df17ca1a9a831e0b32c8f11bf7','attribute:color','Alpina','en',0,255,1);
INSERT INTO "text" VALUES(8,X'2AFD459B8323F3C7072D37D2A24F71E6','Woollen socks','fd4547a37591039233bca8e16502e5e7c2722adc1d8db5874631fad4e9226ad7','title','Nordic','en',0,255,1);
INSERT INTO "text" VALUES(9,X'D04B37BFF73E3B538FACCD1900C64799','<p>Warm and soft. Lining: Brushed fleece with mesh panels</p>','67fdb905939239f7ccc07f013b755867004c10ee8c28058ee6041385bc86bdf6','description','Nordic','en',1,0,1);
INSERT INTO "text" VALUES(10,X'0ADB8AE6964DA136522F57746D3AE9D5','Clothes','2ba62c2b69f5445fdbaf3676615eed3d865cea738b06f1bb77ef6045ffd6175e','category','Nordic','en',0,255,1);
CREATE TABLE throttle (
	name TEXT NOT NULL, 
	free_at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE translation (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	base BIGINT NOT NULL, 
	generation_id BIGINT NOT NULL, 
	ruleset BIGINT NOT NULL, 
	"key" BLOB NOT NULL, 
	revision INTEGER NOT NULL, 
	max_length INTEGER NOT NULL, 
	rejections INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	source_locale TEXT NOT NULL, 
	locale TEXT NOT NULL, 
	terms TEXT NOT NULL, 
	note TEXT NOT NULL, 
	output TEXT NOT NULL, 
	at DOUBLE NOT NULL
);
INSERT INTO "translation" VALUES(1,2156045277214597919,-7889790155616467120,-7137472300882109569,X'D6E8AF2CC1422AB2E7C3FC5FD1AE40226CEFA3A6DEE41EC7718FC5649E3F4923',0,0,0,'Alpina steel kettle','title','en','de','[["Alpina","Alpina"],["kettle","Kessel"]]','','Alpina stéél Kessel',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(2,-5819786191985699677,-7889790155616467120,-7137472300882109569,X'505864590936B1B66DEA8118CFB9B01662E0CA87D9A4E64719D889E539E85223',0,0,0,'Holds 1.5 L of water.','description','en','de','[]','','Hólds 1.5 L of wátér.',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(3,-4560005934022994619,-7889790155616467120,-7137472300882109569,X'21BEEC693CE1D8DD1E84EF6490C59046D5F3C0BE778A2D38B63E6A33BE08AC26',0,0,0,'See the <1>care guide</1>. It is safe.','description','en','de','[]','','Séé thé <1>cáré guide</1>. It is sáfé.',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(4,6746702435094058524,-7889790155616467120,-7137472300882109569,X'BAFE4F063B46AFA4ED8445DF32019490B53B5775D15513BBD5473095C13BA2E1',0,0,0,'Lid: <1/> Glass','description','en','de','[]','','Líd: <1/> Gláss',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(5,-413158262372572534,-7889790155616467120,-7137472300882109569,X'2EBFE127621C81B5FD3448D5CD76CC862E15080C7981F05B713D4B2E74883794',0,0,0,'Made in U.S.A.','description','en','de','[]','','Mádé in U.S.A.',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(6,-5732276332927015610,-7889790155616467120,-7137472300882109569,X'B7129697024523A6595BA3A84FBA7D3655E09094A03381D9B03083BB9841BA55',0,0,0,'Ships to <1/> for free.','description','en','de','[]','','Shíps to <1/> fór fréé.',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(7,8315596592507090886,-7889790155616467120,-7137472300882109569,X'87D769B735601F59975CBF8813966F16E128B7F542696D7F4C317F1BD82E86A9',0,0,0,'Steel kettle for the stove','title','en','de','[["kettle","Kessel"]]','','Stéél Kessel fór thé stóvé',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(8,990245563019679928,-7889790155616467120,-7137472300882109569,X'18BB70F83802D6160B46869A8B409490089293A0FAD0746D0C026DA1FBE36636',0,0,0,'Woollen socks','title','en','de','[]','','Wóóllén sócks',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(9,7430922324483422388,-7889790155616467120,-7137472300882109569,X'96AEF34091C5CCBB88F2F278C256742116CE718C2FF126AB92A2E97644F82002',0,0,0,'Warm and soft. Lining: Brushed fleece with mesh panels','description','en','de','[]','','Wárm ánd sóft. Líníng: Brúshéd fléécé wíth mésh pánéls',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(10,-4915664618452161290,-7889790155616467120,-7137472300882109569,X'2FACC7D2E4ED6CA4CD396A247AC1A3960D3609CA2CC6611D7CE43B3B4A5AE8E7',0,0,0,'Red','attribute:color','en','de','[]','','Réd',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(11,-4638810720966823930,-7889790155616467120,-7137472300882109569,X'B1215CB6F035925E4A389669D68E3323B1953CBEEF6B4515D14BA85BAB28A012',0,0,0,'Blue','attribute:color','en','de','[]','','Blúé',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(12,-2079189496490764997,-7889790155616467120,-7137472300882109569,X'25AB210A01653F707EBAA1750BD4E156074F201280895E1D141D06292E09E7B6',0,0,0,'Kitchen','category','en','de','[]','','Kítchén',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(13,-5630777912852788080,-7889790155616467120,-7137472300882109569,X'5FF784DAE6F24726F5D66D60C10715C82D560A65A93D8E758001AF6F13CF836F',0,0,0,'Clothes','category','en','de','[]','','Clóthés',1.79909673874111866951e+09);
INSERT INTO "translation" VALUES(14,1547724610953846634,-7889790155616467120,-7137472300882109569,X'78183D33DE7C1C910A381F36B5B126CDDDEB47531C777DB3C97A886E05BF5271',0,0,0,'Color','label','en','de','[]','','Cólór',1.79909673874111866951e+09);
CREATE TABLE wording (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	locale TEXT NOT NULL, 
	digests BLOB NOT NULL
);
CREATE TABLE worker (
	name TEXT NOT NULL, 
	generation_id BIGINT, 
	PRIMARY KEY (name)
);
CREATE INDEX attempt_by_base ON attempt (base);
CREATE INDEX field_by_product ON field (product);
CREATE INDEX field_by_text ON field (text_id);
CREATE INDEX finding_by_check ON finding ("check", locale, weight, issue, state, category);
CREATE INDEX finding_by_field ON finding (field_id, locale);
CREATE INDEX finding_by_issue ON finding (issue, locale);
CREATE INDEX finding_by_weight ON finding (locale, weight, issue, state, category);
CREATE UNIQUE INDEX rendering_by_text ON rendering (edition_id, text_id);
CREATE INDEX review_by_action ON review (locale, action);
CREATE INDEX review_by_product ON review (locale, scope, product);
CREATE INDEX review_by_time ON review (locale, scope, id);
CREATE INDEX sample_by_field ON sample (field_id);
CREATE UNIQUE INDEX text_by_digest ON text (digest);
CREATE UNIQUE INDEX translation_by_key ON translation (base, "key", revision);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('text',10);
INSERT INTO "sqlite_sequence" VALUES('glossary',1);
INSERT INTO "sqlite_sequence" VALUES('slice',2);
INSERT INTO "sqlite_sequence" VALUES('translation',14);
INSERT INTO "sqlite_sequence" VALUES('spend',1);
INSERT INTO "sqlite_sequence" VALUES('rendering',10);
INSERT INTO "sqlite_sequence" VALUES('finding',0);
INSERT INTO "sqlite_sequence" VALUES('review',1);
COMMIT;
