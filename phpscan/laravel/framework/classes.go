package framework

import "strings"

// Class names, in the lower case that program.Class.Is takes.
const (
	ShouldQueue             = `illuminate\contracts\queue\shouldqueue`
	ShouldQueueAfterCommit  = `illuminate\contracts\queue\shouldqueueaftercommit`
	ShouldBeUnique          = `illuminate\contracts\queue\shouldbeunique`
	UniqueUntilProcessing   = `illuminate\contracts\queue\shouldbeuniqueuntilprocessing`
	ShouldBroadcast         = `illuminate\contracts\broadcasting\shouldbroadcast`
	ShouldBroadcastNow      = `illuminate\contracts\broadcasting\shouldbroadcastnow`
	DispatchAfterCommit     = `illuminate\contracts\events\shoulddispatchaftercommit`
	HandleEventsAfterCommit = `illuminate\contracts\events\shouldhandleeventsaftercommit`
	BusQueueable            = `illuminate\bus\queueable`
	Batchable               = `illuminate\bus\batchable`
	FoundationQueueable     = `illuminate\foundation\queue\queueable`
	BusDispatchable         = `illuminate\foundation\bus\dispatchable`
	DispatchesJobs          = `illuminate\foundation\bus\dispatchesjobs`
	PendingDispatch         = `illuminate\foundation\bus\pendingdispatch`
	EventDispatchable       = `illuminate\foundation\events\dispatchable`
	InteractsWithQueue      = `illuminate\queue\interactswithqueue`
	SerializesModels        = `illuminate\queue\serializesmodels`
	Mailable                = `illuminate\mail\mailable`
	Notification            = `illuminate\notifications\notification`
	Model                   = `illuminate\database\eloquent\model`
	EloquentBuilder         = `illuminate\database\eloquent\builder`
	QueryBuilder            = `illuminate\database\query\builder`
	Relation                = `illuminate\database\eloquent\relations\relation`
	Collection              = `illuminate\support\collection`
	EloquentCollection      = `illuminate\database\eloquent\collection`
	LazyCollection          = `illuminate\support\lazycollection`
	Paginator               = `illuminate\contracts\pagination\paginator`
	Request                 = `illuminate\http\request`
	UploadedFile            = `illuminate\http\uploadedfile`
	PendingRequest          = `illuminate\http\client\pendingrequest`
	Env                     = `illuminate\support\env`
	LogFacade               = facades + `log`
	Manager                 = `illuminate\support\manager`
	Facade                  = `illuminate\support\facades\facade`
	ServiceProvider         = `illuminate\support\serviceprovider`
	Command                 = `illuminate\console\command`
	WorkCommand             = `illuminate\queue\console\workcommand`
	ConsoleKernel           = `illuminate\foundation\console\kernel`
	Factory                 = `illuminate\database\eloquent\factories\factory`
	ExceptionHandler        = `illuminate\foundation\exceptions\handler`
	Migration               = `illuminate\database\migrations\migration`
	Seeder                  = `illuminate\database\seeder`
	Schedule                = `illuminate\console\scheduling\schedule`
	CallQueuedClosure       = `illuminate\queue\callqueuedclosure`
	Middleware              = `illuminate\queue\middleware\`
	WithoutOverlapping      = Middleware + `withoutoverlapping`
	RateLimited             = Middleware + `ratelimited`
	ThrottlesExceptions     = Middleware + `throttlesexceptions`
	ReleaseMiddleware       = Middleware + `release`
	Skip                    = Middleware + `skip`
	SkipIfBatchCancelled    = Middleware + `skipifbatchcancelled`
	OptionAttributes        = `illuminate\queue\attributes\`
	ActionAsJob             = `lorisleiva\actions\concerns\asjob`
	ActionAsObject          = `lorisleiva\actions\concerns\asobject`
	FromCollection          = `maatwebsite\excel\concerns\fromcollection`
	GuzzleClient            = `guzzlehttp\client`
	LivewireComponent       = `livewire\component`
	Billable                = `laravel\cashier\billable`
	Notifiable              = `illuminate\notifications\notifiable`
	Application             = `illuminate\foundation\application`
	TransactionalEvent      = `neves\events\contracts\transactionalevent`
	JSONResource            = `illuminate\http\resources\json\jsonresource`
	SpatieData              = `spatie\laraveldata\data`
	HasRoles                = `spatie\permission\traits\hasroles`
	UniqueBroadcast         = `illuminate\contracts\broadcasting\shouldbeunique`
	PrettusRepository       = `prettus\repository\eloquent\baserepository`
	SpatieRateLimited       = `spatie\ratelimitedmiddleware\ratelimited`
	facades                 = `illuminate\support\facades\`
	relations               = `illuminate\database\eloquent\relations\`
	pivot                   = relations + `pivot`
	actionAsAction          = `lorisleiva\actions\concerns\asaction`
	providers               = `illuminate\foundation\support\providers\`
)

// WalletTraits give a model the balance of bavix/laravel-wallet.
var WalletTraits = []string{
	`bavix\wallet\traits\haswallet`, `bavix\wallet\traits\haswalletfloat`, `bavix\wallet\traits\canpay`, `bavix\wallet\traits\canpayfloat`,
}

// Ancestors gives the parents, interfaces and traits of library classes, as far as they matter here.
func Ancestors() map[string][]string {
	ancestors := map[string][]string{
		ShouldQueueAfterCommit:                   {ShouldQueue},
		UniqueUntilProcessing:                    {ShouldBeUnique},
		ShouldBroadcastNow:                       {ShouldBroadcast},
		FoundationQueueable:                      {BusDispatchable, InteractsWithQueue, BusQueueable, SerializesModels},
		Notification:                             {SerializesModels},
		EloquentCollection:                       {Collection},
		CallQueuedClosure:                        {ShouldQueue, FoundationQueueable, Batchable},
		actionAsAction:                           {ActionAsObject, ActionAsJob},
		`lorisleiva\actions\action`:              {actionAsAction},
		`laravel\paddle\billable`:                {Billable},
		`spark\billable`:                         {Billable},
		`illuminate\foundation\http\formrequest`: {Request},
		RateLimited + "withredis":                {RateLimited},
		ThrottlesExceptions + "withredis":        {ThrottlesExceptions},
	}
	for ancestor, classes := range descendants {
		for _, class := range classes {
			ancestors[class] = append(ancestors[class], ancestor)
		}
	}
	return ancestors
}

var descendants = map[string][]string{
	Model: {
		`illuminate\foundation\auth\user`, pivot, relations + `morphpivot`,
		`illuminate\notifications\databasenotification`, `laravel\sanctum\personalaccesstoken`,
		`laravel\passport\client`, `laravel\passport\token`, `laravel\cashier\subscription`,
		`laravel\cashier\subscriptionitem`, `laravel\jetstream\team`, `laravel\jetstream\membership`,
		`laravel\jetstream\teaminvitation`, `spatie\permission\models\role`, `spatie\permission\models\permission`,
		`spatie\activitylog\models\activity`, `spatie\medialibrary\mediacollections\models\media`, `spatie\tags\tag`,
		`spatie\multitenancy\models\tenant`, `stancl\tenancy\database\models\tenant`, `owenit\auditing\models\audit`,
		`mongodb\laravel\eloquent\model`, `jenssegers\mongodb\eloquent\model`,
	},
	Relation: {
		relations + `hasone`, relations + `hasmany`, relations + `belongsto`, relations + `belongstomany`,
		relations + `hasonethrough`, relations + `hasmanythrough`, relations + `morphone`, relations + `morphmany`,
		relations + `morphto`, relations + `morphtomany`,
	},
	EloquentBuilder: {`illuminate\contracts\database\eloquent\builder`},
	QueryBuilder:    {`illuminate\contracts\database\query\builder`},
	Paginator: {
		`illuminate\contracts\pagination\lengthawarepaginator`, `illuminate\pagination\lengthawarepaginator`,
		`illuminate\pagination\paginator`, `illuminate\pagination\cursorpaginator`,
	},
	Notification: {`illuminate\auth\notifications\resetpassword`, `illuminate\auth\notifications\verifyemail`},
	ServiceProvider: {
		providers + `eventserviceprovider`, providers + `routeserviceprovider`, providers + `authserviceprovider`,
		`laravel\horizon\horizonapplicationserviceprovider`, `laravel\telescope\telescopeapplicationserviceprovider`,
		`laravel\lumen\providers\eventserviceprovider`, `spatie\laravelpackagetools\packageserviceprovider`,
	},
}

// Aliases gives the global names that every app has, such as DB.
func Aliases() map[string]string {
	aliases := map[string]string{
		"eloquent": `Illuminate\Database\Eloquent\Model`, "str": `Illuminate\Support\Str`, "arr": `Illuminate\Support\Arr`,
	}
	for name := range strings.FieldsSeq(`App Artisan Auth Broadcast Bus Cache Config Context Date DB Event File Gate Http
		Lang Log Mail Notification Process Queue RateLimiter Redis Request Route Schedule Schema Storage URL View`) {
		aliases[strings.ToLower(name)] = `Illuminate\Support\Facades\` + name
	}
	return aliases
}

// Unimported maps the short names that can only be Laravel's to their classes, for code that leaves out its imports.
func Unimported() map[string]string {
	classes := map[string]string{}
	for _, key := range []string{
		ShouldQueue, ShouldQueueAfterCommit, ShouldBeUnique, UniqueUntilProcessing, FoundationQueueable, BusDispatchable,
		InteractsWithQueue, SerializesModels, Batchable, Mailable, WithoutOverlapping, facades + "http", facades + "db", facades + "bus",
	} {
		classes[key[strings.LastIndexByte(key, '\\')+1:]] = key
	}
	return classes
}

// Constants gives Carbon's units of time, in which timeouts are often written.
func Constants() map[string]float64 {
	return map[string]float64{"SECONDS_PER_MINUTE": 60, "MINUTES_PER_HOUR": 60, "HOURS_PER_DAY": 24, "DAYS_PER_WEEK": 7}
}

// FacadeName returns "db" for the DB facade, and so on.
func FacadeName(key string) (string, bool) { return strings.CutPrefix(key, facades) }

var describedNamespaces = []string{
	`illuminate\`, `symfony\`, `guzzlehttp\`, `carbon\`, `psr\`, `lorisleiva\actions\`, `laravel\cashier\`, `stripe\`,
	`romanzipp\queuemonitor\`,
}

// IsDescribed reports whether a class that the project lacks is PHP's own or one of the libraries known here,
// so that it is known to bring no job option or hook.
func IsDescribed(key string) bool {
	for _, prefix := range describedNamespaces {
		if strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return !strings.Contains(key, `\`)
}

// IsFramework reports whether a lower-case class name is Laravel's own.
func IsFramework(key string) bool { return strings.HasPrefix(key, `illuminate\`) }
